/** The known word that a mistyped one most likely stands for, if any is near. */
export function closest(typed: string, known: readonly string[], maxEdits?: number): string | undefined {
  const plain = (word: string) => word.toLowerCase().replace(/[-_]/g, "");
  const word = plain(typed).slice(0, 100);
  const [best] = known
    .map((candidate) => ({ candidate, distance: editDistance(word, plain(candidate)) }))
    .sort((a, b) => a.distance - b.distance);
  return best && best.distance <= (maxEdits ?? Math.max(2, word.length / 3)) ? best.candidate : undefined;
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let line = 0; line < a.length; line++) {
    const next = [line + 1];
    for (let column = 0; column < b.length; column++) {
      const substitution = (row[column] ?? 0) + (a[line] === b[column] ? 0 : 1);
      next.push(Math.min(substitution, (row[column + 1] ?? 0) + 1, (next[column] ?? 0) + 1));
    }
    row = next;
  }
  return row[b.length] ?? 0;
}
