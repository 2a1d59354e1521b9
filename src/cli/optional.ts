import { UsageError } from "./failure.ts";

/** Loads a module that needs optional packages, and names them if they are not installed. */
export async function withPackages<T>(packages: string, load: () => Promise<T>): Promise<T> {
  try {
    return await load();
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.endsWith("MODULE_NOT_FOUND")) throw error;
    throw new UsageError(`this needs optional packages; install them beside gridwright: npm install ${packages}`);
  }
}
