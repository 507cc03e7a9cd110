import type { Uri } from "vscode";
import type { Server } from "../server";
import { withImports } from "./file-rows";

/** Whether the view lists the file, as loaded or not. That takes in imported pages and misnamed memory files. */
export async function isKnownAsMemory(file: Uri, server: Server): Promise<boolean> {
  const uri = file.toString();
  const { launch = [], notLoaded = [] } = (await server.request("rulelens/context", { projectUri: uri })) ?? {};
  return [...withImports(launch), ...notLoaded].some((known) => known.uri === uri);
}
