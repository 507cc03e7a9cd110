import { isRecord } from "../base/collections";
import type { EditorSettings } from "../protocol";

/** A value of the wrong type gives way to the default. */
export function settingsFrom(section: unknown): EditorSettings {
  const { window, userFiles, managedDir, codeLens, inlayHints, usageProjects, usage } = isRecord(section)
    ? section
    : {};
  return {
    window: window === "1m" ? "1m" : "200k",
    userFiles: userFiles !== false,
    managedDir: typeof managedDir === "string" ? managedDir : "",
    codeLens: codeLens !== false,
    inlayHints: inlayHints !== false,
    usageProjects: Array.isArray(usageProjects) ? usageProjects.filter((root) => typeof root === "string") : [],
    usage: usage === true,
  };
}
