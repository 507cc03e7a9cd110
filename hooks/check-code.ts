/** The hook `check-code` blocks an edit that adds a breach of a rule on code. */
import { readList } from "./hook";

export function checkCode(): void {
  readList("check-code", "rules", () => true);
}
