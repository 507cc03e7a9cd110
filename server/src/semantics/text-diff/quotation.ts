/** Quotes the texts of both sides without their secrets. The mask of an output knows only those of the later side. */
import { derived, lazy } from "../../base/memo";
import { overlaps, textAt, type Span } from "../../base/span";
import { withLineBreaks } from "../../base/line-index";
import { maskWith } from "../../snapshot/project-mask";
import type { Document } from "../../syntax/document";
import { withHidden } from "../../syntax/hazards/mask";
import { findSecrets } from "../../syntax/hazards/secrets";
import type { SnapshotPair, ChangedFile } from "./changed-files";

export type Quoter = (document: Document, span: Span) => string;

const secretsIn = derived(({ text }: Document) => findSecrets(text));

export function quoterFor({ before, after }: SnapshotPair, sources: readonly ChangedFile[]): Quoter {
  const old = [...before.memoryFiles(), ...sources].map(({ document }) => document);
  const mask = lazy(() => maskWith(after, [...old, ...before.loader.settings.files]));
  return (document, span) => {
    // The label that gives a secret away may lie outside the span.
    const secrets = secretsIn(document)
      .filter((secret) => overlaps(secret, span))
      .map(({ start, end }) => ({
        start: Math.max(start, span.start) - span.start,
        end: Math.min(end, span.end) - span.start,
      }));
    return withLineBreaks(mask().over(withHidden(textAt(document.text, span), secrets)), "\n");
  };
}
