import { chunksIn } from "./load.ts";

export const { lead, help } = chunksIn(import.meta.dirname).load("./worker.cjs");
