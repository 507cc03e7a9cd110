/** Consent to read transcripts is given for one project at a time. The server reads it from the user's settings. */
import { ConfigurationTarget, window, workspace } from "vscode";
import { inform, showDone } from "../messages";
import { Refusal } from "../refusal";
import { withoutIcons } from "../wording";

const SETTING = "rulelens.usageProjects";

const consentedRoots = (): string[] => workspace.getConfiguration().get(SETTING, []);

const store = (roots: readonly string[]) =>
  workspace.getConfiguration().update(SETTING, roots.length > 0 ? roots : undefined, ConfigurationTarget.Global);

export async function askForConsent(root: string): Promise<boolean> {
  const question = `Read Claude Code's transcripts of ${root}? Rulelens keeps only counts and the calls that broke a ban, and writes nothing.`;
  if ((await inform(question, "Read Transcripts")) === undefined) return false;
  await store([...new Set([...consentedRoots(), root])]);
  return true;
}

export async function withdrawConsent(): Promise<void> {
  const roots = consentedRoots();
  if (roots.length === 0) throw new Refusal("Rulelens reads the transcripts of no project.");
  const items = roots.map((root) => ({ root, label: withoutIcons(root), picked: true }));
  const title = "Stop reading the transcripts of which projects?";
  const chosen = items.length === 1 ? items : await window.showQuickPick(items, { title, canPickMany: true });
  if (!chosen?.length) return;
  await store(consentedRoots().filter((root) => !chosen.some((item) => item.root === root)));
  showDone(`No longer reading the transcripts of ${chosen.map(({ root }) => root).join(", ")}`);
}
