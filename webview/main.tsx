// First, because other modules translate their labels as they load.
import './language';
import '@vscode/codicons/dist/codicon.css';
import './styles/base.css';
import './styles/page.css';
import './styles/machine.css';
import './styles/review.css';
import './styles/work.css';
import './styles/fold.css';
import './styles/research.css';
import './styles/trace.css';
import './styles/figures.css';
import { render, type VNode } from 'preact';
import { useKeptFocus } from './focus';
import { SessionContext, useHost } from './session';
import { StatisticsPage } from './statistics';
import { TicketPage } from './ticket';

function Panel(): VNode | null {
  const shown = useHost();
  useKeptFocus();
  if (shown === undefined) return null;
  if (typeof shown === 'string') {
    return (
      <main class="empty">
        <p role="status">{shown}</p>
      </main>
    );
  }
  return (
    <SessionContext.Provider value={shown}>
      <TicketPage key={shown.view.fields.id} />
    </SessionContext.Provider>
  );
}

const root = document.getElementById('bureau')!;
render(root.dataset.page === 'statistics' ? <StatisticsPage /> : <Panel />, root);
