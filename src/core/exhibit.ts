import * as z from 'zod';
import { escapeMarkdown } from '../text/markup';
import { Shape } from './role';

/** A typed result. In a radar chart the columns are its axes, and each cell is a score from 0 to 5. */
export const Exhibit = z.object({
  shape: Shape,
  title: z.string(),
  columns: z.array(z.string()),
  rows: z.array(
    z.object({ label: z.string(), cells: z.array(z.string()), evidence: z.array(z.number()) }),
  ),
});
export type Exhibit = z.infer<typeof Exhibit>;

/** As a Markdown table that cites its evidence the way a draft does. */
export function exhibitText({ title, columns, rows }: Exhibit): string {
  const row = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  const body = rows.map(({ label, cells, evidence }) =>
    row([
      escapeMarkdown(label) + evidence.map((id) => `[E${id}]`).join(''),
      ...cells.map(escapeMarkdown),
    ]),
  );
  const head = ['', ...columns.map(escapeMarkdown)];
  return [`## ${escapeMarkdown(title)}`, '', row(head), row(head.map(() => '---')), ...body].join(
    '\n',
  );
}
