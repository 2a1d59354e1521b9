import type { Readable } from "node:stream";
import type { S3Client } from "@aws-sdk/client-s3";
import { withPackages } from "../optional.ts";
import type { CheckSize, Storage, Stored } from "./storage.ts";

type Sdk = typeof import("@aws-sdk/client-s3");

const CONNECTION_TIMEOUT_MS = 10_000;
const SILENCE_TIMEOUT_MS = 60_000;

function locate(address: string): { Bucket: string; Key: string } {
  const [Bucket, ...path] = address.slice("s3://".length).split("/");
  return { Bucket, Key: path.join("/") };
}

const asPrefix = (key: string): string => (!key || key.endsWith("/") ? key : `${key}/`);

function storageOn(sdk: Sdk, client: S3Client): Storage {
  return {
    async read(address: string, checkSize?: CheckSize): Promise<Uint8Array> {
      const { Body, ContentLength = 0 } = await client.send(new sdk.GetObjectCommand(locate(address)));
      try {
        checkSize?.(ContentLength);
      } catch (error) {
        (Body as Readable).destroy();
        throw error;
      }
      return Body?.transformToByteArray() ?? new Uint8Array();
    },

    async write(address: string, content: string | Uint8Array): Promise<void> {
      await client.send(new sdk.PutObjectCommand({ ...locate(address), Body: content }));
    },

    async stat(address: string): Promise<Stored | undefined> {
      const { Bucket, Key } = locate(address);
      try {
        if (Key !== asPrefix(Key)) {
          const { ETag = "" } = await client.send(new sdk.HeadObjectCommand({ Bucket, Key }));
          return { kind: "file", version: ETag, identity: address };
        }
      } catch (error) {
        if (!(error instanceof sdk.NotFound)) throw error;
      }
      const { Contents } = await client.send(
        new sdk.ListObjectsV2Command({ Bucket, Prefix: asPrefix(Key), MaxKeys: 1 }),
      );
      return Contents?.length ? { kind: "folder", version: "", identity: address } : undefined;
    },

    async *list(folder: string): AsyncIterable<string> {
      const { Bucket, Key } = locate(folder);
      const Prefix = asPrefix(Key);
      for await (const { Contents = [] } of sdk.paginateListObjectsV2({ client }, { Bucket, Prefix })) {
        for (const { Key = "" } of Contents) if (!Key.endsWith("/")) yield Key.slice(Prefix.length);
      }
    },
  };
}

async function connect(): Promise<Storage> {
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
  const sdk = await withPackages("@aws-sdk/client-s3", () => import("@aws-sdk/client-s3"));
  const client = new sdk.S3Client({
    // Servers other than Amazon's seldom have a host name for each bucket.
    forcePathStyle: Boolean(process.env.AWS_ENDPOINT_URL_S3 ?? process.env.AWS_ENDPOINT_URL),
    requestHandler: { connectionTimeout: CONNECTION_TIMEOUT_MS, socketTimeout: SILENCE_TIMEOUT_MS },
  });
  return storageOn(sdk, client);
}

let storage: Promise<Storage> | undefined;

/** Endpoint, region and credentials are the SDK's usual settings. */
export function openS3(): Promise<Storage> {
  storage ??= connect();
  return storage;
}
