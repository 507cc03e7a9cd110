import { installExtensions } from "./install.mjs";

export async function setup(project) {
  const { extensions, remove } = await installExtensions();
  project.provide("extensions", extensions);
  return remove;
}
