import { Fragment, type VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Figures, Statistics } from '../src/core/statistics';
import { host } from './host';
import { figureOf, MEASURES, type Measure } from './measures';

const GROUPS = [
  ['teams', 'Team'],
  ['roles', 'Role'],
  ['models', 'Model'],
] as const;

const BARS = 8;

export function StatisticsPage(): VNode | null {
  const statistics = useStatistics();
  const [chosen, choose] = useState(host.getState()?.measure ?? 'Tokens');
  useEffect(() => void host.setState({ measure: chosen }), [chosen]);
  if (!statistics) return null;
  if (statistics.all.tickets === 0) {
    return (
      <p class="empty">There are no statistics yet. They appear once a ticket has finished.</p>
    );
  }
  const measure = MEASURES.find(({ name }) => name === chosen) ?? MEASURES[0]!;
  const groups = GROUPS.filter(([key]) => statistics[key].length > 0);
  return (
    <main id="statistics">
      <header>
        <h1>Statistics</h1>
        <p class="quiet">From this workspace’s tickets. Choose a figure to chart it.</p>
      </header>
      <div class="tiles" role="group" aria-label="Figure to chart">
        {MEASURES.map((each) => (
          <button
            key={each.name}
            title={each.meaning}
            aria-pressed={each === measure}
            onClick={() => choose(each.name)}
          >
            <span class="aside">{each.name}</span> <strong>{figureOf(each, statistics.all)}</strong>
          </button>
        ))}
      </div>
      <h2 aria-live="polite">{measure.meaning}</h2>
      <div class="charts">
        {groups.map(([key, noun]) => (
          <Chart key={key} noun={noun} rows={statistics[key]} measure={measure} />
        ))}
      </div>
      <h2>All figures</h2>
      {groups.map(([key, noun]) => (
        <Table key={key} noun={noun} rows={statistics[key]} />
      ))}
    </main>
  );
}

function useStatistics(): Statistics | undefined {
  const [statistics, setStatistics] = useState<Statistics>();
  useEffect(() => {
    const listen = ({ data }: MessageEvent<Statistics>): void => setStatistics(data);
    window.addEventListener('message', listen);
    host.postMessage({ type: 'ready' });
    return () => window.removeEventListener('message', listen);
  }, []);
  return statistics;
}

interface GroupProps {
  noun: string;
  rows: Figures[];
}

function Chart({ noun, rows, measure }: GroupProps & { measure: Measure }): VNode {
  const amountOf = (row: Figures): number => measure.of(row) ?? 0;
  const sorted = rows.toSorted((a, b) => amountOf(b) - amountOf(a));
  const full = measure.isShare ? 1 : amountOf(sorted[0]!) || 1;
  return (
    <div>
      <h3 class="minor">By {noun.toLowerCase()}</h3>
      <div class="gauges">
        {sorted.slice(0, BARS).map((row) => (
          <Fragment key={row.name}>
            <span>{row.name}</span>
            <meter value={amountOf(row) / full} aria-hidden="true" />
            <span class="quiet">{figureOf(measure, row)}</span>
          </Fragment>
        ))}
      </div>
      {rows.length > BARS && <p class="aside">And {rows.length - BARS} more, in the table.</p>}
    </div>
  );
}

function Table({ noun, rows }: GroupProps): VNode {
  return (
    <div class="scroller" role="group" aria-label={`By ${noun.toLowerCase()}`} tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th scope="col">{noun}</th>
            {MEASURES.map(({ name, meaning }) => (
              <th key={name} scope="col" title={meaning}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.name}>
              <th scope="row">{row.name}</th>
              {MEASURES.map((measure) => (
                <td key={measure.name}>{figureOf(measure, row)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
