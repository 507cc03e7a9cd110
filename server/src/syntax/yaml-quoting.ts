/** In double quotes, or in single ones where those keep the text as it is. */
export function quotedYaml(value: string): string {
  return /["\\]/.test(value) ? `'${value.replaceAll("'", "''")}'` : `"${value}"`;
}
