import { clearUnfinishedImports } from "@/lib/corpus/clear-imports";
import { importJob, removeImportJob } from "@/lib/corpus/import-kind";
import { removeImport } from "@/lib/corpus/remove-import";
import { runImport } from "@/lib/corpus/run-import";
import { removeUpload } from "@/lib/corpus/uploads";
import { handler } from "../handler";
import { poolAssembler } from "./pool-assembler";

export const importHandler = handler({
  kind: importJob,
  async run(context, { paths, upload, ...options }) {
    const report = await runImport(context, paths, options, poolAssembler(context));
    if (upload) await removeUpload(context, upload);
    return report;
  },
  async abandon(context, { upload }) {
    await clearUnfinishedImports(context);
    if (upload) await removeUpload(context, upload);
  },
});

export const removeImportHandler = handler({
  kind: removeImportJob,
  async run(context, { importId, discardVerdicts }) {
    await removeImport(context, importId, discardVerdicts);
    return {};
  },
  abandon: (context) => clearUnfinishedImports(context),
});
