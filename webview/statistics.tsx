import { t } from '@vscode/l10n';
import { Fragment, type VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Figures, Statistics } from '../src/core/statistics';
import type { StatisticsRequest } from '../src/vscode/panel/protocol';
import { host } from './host';
import { figureOf, MEASURES, type Measure } from './measures';
import { More } from './section';
import { Button } from './toolkit';

const GROUPS = [
  { key: 'teams', noun: t`Team`, title: t`By team` },
  { key: 'roles', noun: t`Role`, title: t`By role` },
  { key: 'models', noun: t`Model`, title: t`By model` },
] as const;

const BARS = 8;

const ask = (request: StatisticsRequest): void => host.postMessage(request);

export function StatisticsPage(): VNode | null {
  const statistics = useStatistics();
  const [chosen, choose] = useState(host.getState()?.measure ?? 'tokens');
  useEffect(() => void host.setState({ measure: chosen }), [chosen]);
  if (!statistics) return null;
  if (statistics.all.tickets === 0) return <NoStatistics />;
  const measure = MEASURES.find(({ id }) => id === chosen) ?? MEASURES[0]!;
  const groups = GROUPS.filter(({ key }) => statistics[key].length > 0);
  return (
    <main id="statistics">
      <header>
        <h1>{t`Statistics`}</h1>
        <p class="quiet">{t`From this workspace’s tickets. Choose a figure to chart it.`}</p>
      </header>
      <div class="tiles" role="group" aria-label={t`Figure to chart`}>
        {MEASURES.map((each) => (
          <button
            key={each.id}
            title={each.meaning}
            aria-pressed={each === measure}
            onClick={() => choose(each.id)}
          >
            <span class="aside">{each.name}</span> <strong>{figureOf(each, statistics.all)}</strong>
          </button>
        ))}
      </div>
      <h2 aria-live="polite">{measure.meaning}</h2>
      <div class="charts">
        {groups.map(({ key, title }) => (
          <Chart key={key} title={title} rows={statistics[key]} measure={measure} />
        ))}
      </div>
      <h2>{t`All figures`}</h2>
      {groups.map(({ key, noun, title }) => (
        <Table key={key} noun={noun} title={title} rows={statistics[key]} />
      ))}
    </main>
  );
}

function NoStatistics(): VNode {
  return (
    <main class="empty">
      <h1>{t`No statistics yet`}</h1>
      <p>{t`Start a ticket. Once it has finished, its time, tokens and results are counted here.`}</p>
      <Button appearance="primary" onClick={() => ask('newTicket')}>{t`New Ticket`}</Button>
    </main>
  );
}

function useStatistics(): Statistics | undefined {
  const [statistics, setStatistics] = useState<Statistics>();
  useEffect(() => {
    const listen = ({ data }: MessageEvent<Statistics>): void => setStatistics(data);
    window.addEventListener('message', listen);
    ask('figures');
    return () => window.removeEventListener('message', listen);
  }, []);
  return statistics;
}

interface GroupProps {
  title: string;
  rows: Figures[];
}

function Chart({ title, rows, measure }: GroupProps & { measure: Measure }): VNode {
  const amountOf = (row: Figures): number => measure.of(row) ?? 0;
  const sorted = rows.toSorted((a, b) => amountOf(b) - amountOf(a));
  const full = measure.isShare ? 1 : amountOf(sorted[0]!) || 1;
  return (
    <div>
      <h3 class="minor">{title}</h3>
      <div class="gauges">
        {sorted.slice(0, BARS).map((row) => (
          <Fragment key={row.name}>
            <span>{row.name}</span>
            <meter value={amountOf(row) / full} aria-hidden="true" />
            <span class="quiet">{figureOf(measure, row)}</span>
          </Fragment>
        ))}
      </div>
      <More count={rows.length - BARS} where="table" />
    </div>
  );
}

function Table({ noun, title, rows }: GroupProps & { noun: string }): VNode {
  return (
    <div class="scroller" role="group" aria-label={title} tabIndex={0}>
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
