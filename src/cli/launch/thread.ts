import { load } from "./load.ts";

export const { lead, help } = await load(new URL(".", import.meta.url)).bundle.worker();
