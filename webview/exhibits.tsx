import type { VNode } from 'preact';
import type { Exhibit } from '../src/core/exhibit';
import { Citation, CitedText } from './citation';
import { Radar, Swatch } from './radar';
import { Section } from './section';
import { useSession } from './session';
import { Button } from './toolkit';

const NAMES: Record<Exhibit['shape'], string> = {
  table: 'Table',
  comparison: 'Comparison',
  radar: 'Chart',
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
                Insert as Markdown
              </Button>
              <span class="quiet" role="status">
                {isInserted && 'Added to the proposal.'}
              </span>
            </div>
          )}
        </Section>
      ))}
    </>
  );
}

/** Under a radar chart it is the legend too, and the chart in words. */
function Table({ exhibit }: { exhibit: Exhibit }): VNode {
  const { shape, title, columns, rows } = exhibit;
  return (
    <div class="scroller" role="group" aria-label={title} tabIndex={0}>
      <table class={shape}>
        <thead>
          <tr>
            <td />
            {columns.map((column, index) => (
              <th key={index} scope="col">
                {column}
              </th>
            ))}
            <th scope="col">Evidence</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ label, cells, evidence }, row) => (
            <tr key={row}>
              <th scope="row">
                {shape === 'radar' && <Swatch series={row} />}
                {label}
              </th>
              {cells.map((cell, index) => (
                <td key={index}>
                  <CitedText text={cell} />
                </td>
              ))}
              <td class="quiet">
                {evidence.length === 0 ? 'None' : evidence.map((id) => <Citation id={id} />)}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
