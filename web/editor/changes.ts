import type { ChangeSpec } from "@codemirror/state";

/** What turns `shown` into `text`. Lines that stay are left alone, and with them the cursor and the scroll. */
export function changesBetween(shown: string, text: string): ChangeSpec[] {
  const starts = new Map<string, number>();
  for (const { 0: line, index } of text.matchAll(/.+/g)) starts.set(line, starts.has(line) ? 0 : index);
  const changes = [];
  let [from, done] = [0, 0];
  for (const { 0: line, index } of shown.matchAll(/.+/g)) {
    const start = starts.get(line) ?? 0;
    if (start <= done) continue;
    changes.push(change(from, shown.slice(from, index), text.slice(done, start)));
    [from, done] = [index, start];
  }
  return [changes, change(from, shown.slice(from), text.slice(done))];
}

function change(at: number, shown: string, text: string): ChangeSpec {
  const most = Math.min(shown.length, text.length);
  let [head, tail] = [0, 0];
  while (head < most && shown[head] === text[head]) head++;
  while (tail < most - head && shown.at(-1 - tail) === text.at(-1 - tail)) tail++;
  // The cursor must not end up inside a surrogate pair.
  if (/[\uD800-\uDBFF]/.test(shown[head - 1] ?? "")) head--;
  if (tail && /[\uDC00-\uDFFF]/.test(shown.at(-tail) ?? "")) tail--;
  return { from: at + head, to: at + shown.length - tail, insert: text.slice(head, text.length - tail) };
}
