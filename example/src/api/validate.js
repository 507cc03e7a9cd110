export function requireFields(body, names) {
  const missing = names.filter((name) => body[name] === undefined);
  if (missing.length > 0) throw new Error(`Missing: ${missing.join(", ")}`);
  return body;
}
