import { writeFileSync } from "node:fs";
import path from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { tempDir } from "@/test/temp-dir";
import { setupNative } from "./setup";

describe.skipIf(process.platform === "win32")("setupNative", () => {
  let folder;
  const install = (name, script = "") =>
    writeFileSync(path.join(folder, name), `#!/bin/sh\n${script}`, { mode: 0o755 });
  const setUp = () => setupNative(() => {});

  beforeEach(() => {
    folder = tempDir();
    vi.stubEnv("EVENTSIEVE_NATIVE_DIR", folder);
    vi.stubEnv("PATH", folder);
  });
  afterEach(() => {
    vi.unstubAllEnvs();
  });

  test("names the tool that is missing", async () => {
    await expect(setUp()).rejects.toThrow("put micromamba, mamba or conda on PATH");
    install("conda");
    await expect(setUp()).rejects.toThrow("needs a C++ compiler");
  });

  test("passes on why a step failed", async () => {
    install("mamba", '[ "$1" = --version ] || { echo "No network" >&2; exit 1; }');
    install("g++");
    await expect(setUp()).rejects.toThrow("Installing libtensorflow failed: No network");
  });
});
