import { basename, extname, join, resolve } from "node:path";

/** The address of standard input or output. */
export const STANDARD_STREAM = "-";

export const isS3 = (address: string): boolean => address.startsWith("s3://");

export const below = (folder: string, path: string): string =>
  isS3(folder) ? `${folder.replace(/\/$/, "")}/${path}` : join(folder, path);

export const beside = (address: string, path: string): string => address.slice(0, -basename(address).length) + path;

export const withoutExtension = (address: string): string => address.slice(0, address.length - extname(address).length);

export const absolute = (address: string): string => (isS3(address) ? address : resolve(address));
