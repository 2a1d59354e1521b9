/** The entry of the one bundle that the command and its threads share. Each side evaluates only what it uses. */
export const program = (): Promise<typeof import("../program.ts")> => import("../program.ts");
export const worker = (): Promise<typeof import("../threads/worker.ts")> => import("../threads/worker.ts");
