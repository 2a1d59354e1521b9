/** The standard security handler, revisions 2 to 6 (ISO 32000, 7.6). */
import { cbc } from "@noble/ciphers/aes.js";
import { equalBytes } from "@noble/ciphers/utils.js";
import { md5 } from "@noble/hashes/legacy.js";
import { sha256, sha384, sha512 } from "@noble/hashes/sha2.js";
import { hexToBytes } from "@noble/hashes/utils.js";
import { GridwrightError } from "../../model/errors.ts";
import { joinBytes } from "../../platform/join-bytes.ts";
import { asDict, type Dict } from "./objects.ts";
import type { Cipher, ObjectCipher } from "./parser.ts";
import { filtersOf } from "./streams.ts";
import { encodeText } from "./text.ts";

const PASSWORD_PADDING = hexToBytes("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a");
const AES_SALT = new TextEncoder().encode("sAlT");
const BLOCK_BYTES = 16;
const NO_BYTES = new Uint8Array(0);

interface Methods {
  strings: string | undefined;
  streams: string | undefined;
  named: Map<string, string | undefined>;
}

/** The cipher of an encrypted file. Like viewers, tries the empty password too. */
export function cipherFor(encrypt: Dict, fileId: Uint8Array, password: string | undefined): Cipher {
  if (encrypt.name("Filter") !== "Standard") {
    throw new GridwrightError(
      "unsupported",
      "the file is locked with a certificate or rights management, not a password",
    );
  }
  const revision = encrypt.number("R") ?? 0;
  if (revision < 2 || revision > 6)
    throw new GridwrightError("unsupported", "the file is locked with an unknown kind of encryption");
  const methods = methodsOf(encrypt);
  for (const spelling of spellingsOf(password ?? "")) {
    const key = revision >= 5 ? aes256Key(encrypt, revision, spelling) : legacyKey(encrypt, revision, fileId, spelling);
    if (key)
      return (number: number, generation: number): ObjectCipher => objectCipher(methods, key, number, generation);
  }
  if (password) throw new GridwrightError("wrong-password", "the file is locked, and the password is wrong");
  throw new GridwrightError(
    "password-required",
    "the file is locked with a password; give it with --password or the password option",
  );
}

/** Producers disagree on how a password with accents becomes bytes. */
function spellingsOf(password: string): Uint8Array[] {
  if (!password) return [NO_BYTES];
  const normal = password.normalize("NFKC");
  const utf8 = [...new Set([normal, password])].map((text) => new TextEncoder().encode(text));
  return [...utf8, encodeText(normal), NO_BYTES];
}

/** The cipher that each crypt filter stands for. It is read before any object needs it. */
function methodsOf(encrypt: Dict): Methods {
  const filters = encrypt.dict("CF");
  const named = new Map([...(filters?.entries.keys() ?? [])].map((name) => [name, filters?.dict(name)?.name("CFM")]));
  const methodFor = (key: string): string | undefined =>
    (encrypt.number("V") ?? 0) < 4 ? "V2" : named.get(encrypt.name(key) ?? "Identity");
  return { named, strings: methodFor("StrF"), streams: methodFor("StmF") };
}

function objectCipher(methods: Methods, fileKey: Uint8Array, number: number, generation: number): ObjectCipher {
  const decrypt = (method: string | undefined, data: Uint8Array): Uint8Array => {
    if (method === "AESV3") return decryptAes(fileKey, data);
    if (method !== "V2" && method !== "AESV2") return data;
    const identity = Uint8Array.of(number, number >> 8, number >> 16, generation, generation >> 8);
    const key = md5(joinBytes([fileKey, identity, method === "AESV2" ? AES_SALT : NO_BYTES]));
    return method === "AESV2" ? decryptAes(key, data) : rc4(key.subarray(0, fileKey.length + 5), data);
  };
  return {
    string: (bytes: Uint8Array): Uint8Array => decrypt(methods.strings, bytes),
    stream: (stream: Dict, bytes: Uint8Array): Uint8Array => {
      if (filtersOf(stream)[0] !== "Crypt") return decrypt(methods.streams, bytes);
      return decrypt(methods.named.get(asDict(stream.list("DecodeParms")[0])?.name("Name") ?? "Identity"), bytes);
    },
  };
}

/** The file key if `password` is the user's or the owner's (algorithms 2 to 7). */
function legacyKey(encrypt: Dict, revision: number, fileId: Uint8Array, password: Uint8Array): Uint8Array | undefined {
  const owner = (encrypt.bytes("O") ?? NO_BYTES).subarray(0, 32);
  const user = encrypt.bytes("U") ?? NO_BYTES;
  const keyBytes = legacyKeyBytes(encrypt);
  const rehashes = revision >= 3 ? 50 : 0;
  const permissions = encrypt.number("P") ?? 0;
  const settings = [Uint8Array.of(permissions, permissions >> 8, permissions >> 16, permissions >> 24), fileId];
  if (revision >= 4 && encrypt.get("EncryptMetadata") === false) settings.push(Uint8Array.of(255, 255, 255, 255));
  // RC4 only XORs a key stream, so the order of the rounds does not matter, and this both enciphers and deciphers.
  const scramble = (key: Uint8Array, data: Uint8Array): Uint8Array => {
    let result = data;
    for (let round = 0; round < (revision >= 3 ? 20 : 1); round++)
      result = rc4(
        key.map((byte) => byte ^ round),
        result,
      );
    return result;
  };
  const keyOfUser = (paddedPassword: Uint8Array): Uint8Array | undefined => {
    let key = md5(joinBytes([paddedPassword, owner, ...settings])).subarray(0, keyBytes);
    for (let round = 0; round < rehashes; round++) key = md5(key).subarray(0, keyBytes);
    const proof = scramble(key, revision >= 3 ? md5(joinBytes([PASSWORD_PADDING, fileId])) : PASSWORD_PADDING);
    return equalBytes(proof.subarray(0, 16), user.subarray(0, 16)) ? key : undefined;
  };
  const padded = joinBytes([password, PASSWORD_PADDING]).subarray(0, 32);
  const asUser = keyOfUser(padded);
  if (asUser) return asUser;
  let ownerKey = md5(padded);
  for (let round = 0; round < rehashes; round++) ownerKey = md5(ownerKey);
  return keyOfUser(scramble(ownerKey.subarray(0, keyBytes), owner));
}

function legacyKeyBytes(encrypt: Dict): number {
  const version = encrypt.number("V") ?? 0;
  if (version < 2) return 5;
  if (version >= 4) return 16;
  const length = encrypt.number("Length") ?? 40;
  // Some producers state the length in bytes.
  return Math.min(16, Math.max(5, length < 40 ? length : length >> 3));
}

/** The file key if `password` is the user's or the owner's (algorithm 2.A). */
function aes256Key(encrypt: Dict, revision: number, password: Uint8Array): Uint8Array | undefined {
  const user = (encrypt.bytes("U") ?? NO_BYTES).subarray(0, 48);
  for (const [entry, extra] of [
    ["U", NO_BYTES],
    ["O", user],
  ] as const) {
    const proof = encrypt.bytes(entry) ?? NO_BYTES;
    const wrapped = (encrypt.bytes(`${entry}E`) ?? NO_BYTES).subarray(0, 32);
    const hash = (salt: number): Uint8Array =>
      hashPassword(revision, password.subarray(0, 127), proof.subarray(salt, salt + 8), extra);
    if (wrapped.length === 32 && equalBytes(hash(32), proof.subarray(0, 32))) {
      return cbc(hash(40), new Uint8Array(BLOCK_BYTES), { disablePadding: true }).decrypt(wrapped);
    }
  }
  return undefined;
}

/** Algorithm 2.B. */
function hashPassword(revision: number, password: Uint8Array, salt: Uint8Array, extra: Uint8Array): Uint8Array {
  let key: Uint8Array = sha256(joinBytes([password, salt, extra]));
  for (let rounds = 1, done = revision < 6; !done; rounds++) {
    const repeated = joinBytes(new Array(64).fill(joinBytes([password, key, extra])));
    const mixed = cbc(key.subarray(0, 16), key.subarray(16, 32), { disablePadding: true }).encrypt(repeated);
    key = [sha256, sha384, sha512][mixed.subarray(0, 16).reduce((sum, byte) => sum + byte, 0) % 3](mixed);
    done = rounds >= 64 && mixed[mixed.length - 1] <= rounds - 32;
  }
  return key.subarray(0, 32);
}

/** The first block is the initialisation vector. Data with bad padding is kept whole, as viewers keep it. */
function decryptAes(key: Uint8Array, data: Uint8Array): Uint8Array {
  const end = data.length - (data.length % BLOCK_BYTES);
  if (end <= BLOCK_BYTES || key.length < BLOCK_BYTES) return NO_BYTES;
  const plain = cbc(key, data.slice(0, BLOCK_BYTES), { disablePadding: true }).decrypt(data.slice(BLOCK_BYTES, end));
  const padding = plain[plain.length - 1];
  return padding <= BLOCK_BYTES ? plain.subarray(0, plain.length - padding) : plain;
}

/** No maintained library still offers RC4. */
function rc4(key: Uint8Array, data: Uint8Array): Uint8Array {
  const box = new Uint8Array(256);
  for (let i = 0; i < 256; i++) box[i] = i;
  for (let i = 0, j = 0; i < 256; i++) {
    const held = box[i];
    j = (j + held + key[i % key.length]) & 255;
    box[i] = box[j];
    box[j] = held;
  }
  const output = new Uint8Array(data.length);
  for (let at = 0, i = 0, j = 0; at < data.length; at++) {
    i = (i + 1) & 255;
    const held = box[i];
    j = (j + held) & 255;
    box[i] = box[j];
    box[j] = held;
    output[at] = data[at] ^ box[(box[i] + box[j]) & 255];
  }
  return output;
}
