import { type Command, Option } from "commander";
import { newCommand } from "../command.js";

export function lspCommand(): Command {
  return newCommand("lsp", "serve diagnostics, completion and hover to an editor", "crdgen lsp --stdio")
    .option("--stdio", "speak the Language Server Protocol on standard input and output (the default)")
    .addOption(new Option("--clientProcessId <id>").hideHelp())
    .action(async () => {
      const { serve } = await import("../../commands/lsp/server.js");
      serve(process.stdin, process.stdout);
    });
}
