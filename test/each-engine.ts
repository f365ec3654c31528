import { beforeAll, describe } from "vitest";
import { ENGINE_KINDS, type EngineKind } from "@/lib/ml/engines/engine";
import { loadEngine } from "@/lib/ml/engines/load-engine";
import { hasHardwareAdapter } from "@/lib/ml/engines/webgpu/start";

/** These need more than `npm install`, so they are skipped where they do not load, unless CI says that they must. */
const REQUIRED: Partial<Record<EngineKind, boolean>> = {
  native: process.env.EVENTSIEVE_REQUIRE_NATIVE === "1",
  webgpu: process.env.EVENTSIEVE_REQUIRE_WEBGPU === "1",
};

const loads = (kind: EngineKind) =>
  kind === "webgpu" ? hasHardwareAdapter() : loadEngine(kind).then(Boolean, () => false);

export const testedEngines: EngineKind[] = [];
for (const kind of ENGINE_KINDS)
  if ((REQUIRED[kind] ?? true) || (await loads(kind))) testedEngines.push(kind);

/** Runs a suite once on each tested engine. Make tensors inside its tests or hooks, not in its body. */
export const describeEachEngine = describeOn(ENGINE_KINDS);

/** For suites that train at length, which would take software Vulkan many minutes. webgpu/ has short ones. */
export const describeEachCpuEngine = describeOn(ENGINE_KINDS.filter((kind) => kind !== "webgpu"));

function describeOn(kinds: readonly EngineKind[]) {
  return (title: string, suite: (kind: EngineKind) => void) => {
    for (const kind of kinds) {
      describe.runIf(testedEngines.includes(kind))(`${title} on ${kind}`, () => {
        beforeAll(async () => void (await loadEngine(kind)));
        suite(kind);
      });
    }
  };
}
