import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A new folder, which global-setup.ts removes at the end of the run. */
export const tempDir = () => mkdtempSync(join(process.env.EVENTSIEVE_TEST_TMP ?? tmpdir(), "dir-"));
