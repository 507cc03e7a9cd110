import { createConnection, ProposedFeatures } from "vscode-languageserver/node";
import { serve } from "./server";

const usesIpc = process.argv.includes("--node-ipc");

serve(
  usesIpc
    ? createConnection(ProposedFeatures.all)
    : createConnection(ProposedFeatures.all, process.stdin, process.stdout),
);
