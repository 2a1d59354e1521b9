import { installPrograms } from "../test/support/programs.ts";

installPrograms();
