import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Rulings } from './arbitration';
import { Attention } from './attention';
import { Brief, Gaps } from './brief';
import { Budget } from './budget';
import { Draft, Records } from './draft';
import { Exhibits } from './exhibits';
import { Machine } from './machine';
import { MindMap } from './mind-map';
import { Research } from './research';
import { Review } from './review';
import { useSession } from './session';
import { Composer, Steers } from './steering';
import { Trace } from './trace';
import { dotted } from './words';

/** What needs the user comes first, then what the team made, then how it got there. */
export function TicketPage(): VNode {
  const { view, memo, note } = useSession();
  const { objective, team, constraints, running, research } = view.fields;

  useLayoutEffect(() => {
    window.scrollTo(0, memo.scroll);
    const save = (): void => note({ scroll: window.scrollY });
    document.addEventListener('scrollend', save);
    return () => document.removeEventListener('scrollend', save);
  }, []);

  // Work that the user starts from far down the page shows at the top of it.
  const wasRunning = useRef(running);
  useLayoutEffect(() => {
    if (running && !wasRunning.current) window.scrollTo(0, 0);
    wasRunning.current = running;
  }, [running]);

  return (
    <main>
      <header>
        <h1 title={objective}>{objective}</h1>
        <p class="quiet">{dotted(team ? t`Team: ${team}` : t`No team yet`, ...constraints)}</p>
      </header>
      <div class="columns">
        <div>
          <Attention />
          <Machine />
          {research?.isUnderWay && <Research />}
          {/* While the team works, the draft is the news. Afterwards the review is. */}
          {running && <Draft />}
          <Review />
          <Gaps />
          {!running && <Draft />}
          <Exhibits />
          <Records />
          <MindMap />
          {!research?.isUnderWay && <Research />}
        </div>
        <div>
          <Steers />
          <Trace />
          <Rulings />
          <Brief />
          <Budget />
        </div>
      </div>
      <Composer />
    </main>
  );
}
