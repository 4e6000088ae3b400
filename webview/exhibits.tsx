import { t } from '@vscode/l10n';
import type { ComponentChild, VNode } from 'preact';
import type { Exhibit } from '../src/core/exhibit';
import { Citation, CitedText } from './citation';
import { Radar, Swatch } from './radar';
import { Section } from './section';
import { useSession } from './session';
import { Button } from './toolkit';

const NAMES: Record<Exhibit['shape'], string> = {
  table: t`Table`,
  comparison: t`Comparison`,
  radar: t`Chart`,
};

/** The typed results of a team, each with its evidence. */
export function Exhibits(): VNode {
  const { view, act } = useSession();
  const { exhibits, atRest, fileCount } = view.fields;
  return (
    <>
      {exhibits.map(({ isInserted, ...exhibit }, index) => (
        <Section
          key={index}
          id={`exhibit-${index}`}
          title={NAMES[exhibit.shape]}
          summary={exhibit.title}
        >
          {exhibit.shape === 'radar' && <Radar exhibit={exhibit} />}
          <Table exhibit={exhibit} />
          {atRest && fileCount > 0 && (
            <div class="buttons">
              <Button disabled={isInserted} onClick={() => act({ type: 'insert', exhibit: index })}>
                {t`Insert as Markdown`}
              </Button>
              <span class="quiet" role="status">
                {isInserted && t`Added to the proposal.`}
              </span>
            </div>
          )}
        </Section>
      ))}
    </>
  );
}

function Table({ exhibit }: { exhibit: Exhibit }): VNode {
  const { shape, title } = exhibit;
  const [head = [], ...body] = gridOf(exhibit);
  return (
    <div class="scroller" role="group" aria-label={title} tabIndex={0}>
      <table class={shape}>
        <thead>
          <tr>{head.map((cell, index) => (index === 0 ? <td /> : <th scope="col">{cell}</th>))}</tr>
        </thead>
        <tbody>
          {body.map(([label, ...cells], row) => (
            <tr key={row}>
              <th scope="row">{label}</th>
              {cells.map((cell, index) => (
                <td key={index}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** The cells, headings first. Under a radar chart they are its legend too. */
function gridOf({ shape, columns, rows }: Exhibit): ComponentChild[][] {
  const head = ['', ...columns, t`Evidence`];
  const body = rows.map(({ label, cells, evidence }, series) => [
    shape === 'radar' ? [<Swatch series={series} />, label] : label,
    ...cells.map((cell) => <CitedText text={cell} />),
    evidence.length > 0 ? (
      evidence.map((id) => <Citation id={id} />)
    ) : (
      <span class="quiet">{t`None`}</span>
    ),
  ]);
  const grid = [head, ...body];
  // A radar has many axes and few series, so it fits a narrow panel only on its side.
  return shape === 'radar' ? head.map((_, axis) => grid.map((row) => row[axis])) : grid;
}
