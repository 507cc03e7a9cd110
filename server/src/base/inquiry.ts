/** Lets synchronous code use slow answers: a question is noted when it is first asked, and answered in a later batch. */

export class Inquiry<Question extends readonly string[], Answer> {
  /** How often a question has had to wait. */
  misses = 0;
  private readonly open = new Map<string, Question>();
  private answers = new Map<string, Answer | undefined>();
  /** These stand in until they are renewed, so that a finding does not flicker. */
  private expired = new Map<string, Answer | undefined>();

  /** Questions past the limit are never answered. */
  constructor(
    private readonly answerAll: (questions: readonly Question[]) => Promise<readonly (Answer | undefined)[]>,
    private readonly limit = Infinity,
  ) {}

  ask(...question: Question): Answer | undefined {
    const key = question.join("\0");
    if (this.answers.has(key)) return this.answers.get(key);
    if (this.open.has(key) || this.answers.size + this.open.size < this.limit) {
      this.open.set(key, question);
      this.misses++;
    }
    return this.expired.get(key);
  }

  get isOpen(): boolean {
    return this.open.size > 0;
  }

  async settle(): Promise<void> {
    const [batch, { answers }] = [[...this.open], this];
    const found = batch.length === 0 ? [] : await this.answerAll(batch.map(([, question]) => question));
    batch.forEach(([key], at) => {
      answers.set(key, found[at]);
      this.open.delete(key);
    });
  }

  expire(): void {
    [this.expired, this.answers] = [this.answers.size > 0 ? this.answers : this.expired, new Map<string, Answer>()];
  }
}

const AT_ONCE = 4;

/** Like `Promise.all` over `map`, with only a few under way at a time. */
export async function mapInTurns<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const [results, queue] = [[] as Result[], items.entries()];
  const worker = async () => {
    for (const [at, item] of queue) results[at] = await work(item);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
  return results;
}
