import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Attention } from './attention';
import { Brief, Gaps } from './brief';
import { Budget } from './budget';
import { Draft } from './draft';
import { Machine } from './machine';
import { Review } from './review';
import { useSession } from './session';
import { Composer, Steers } from './steering';
import { Steps } from './steps';
import { dotted } from './words';

/** What needs the user comes first, then what the team made, then how it got there. */
export function TicketPage(): VNode {
  const { view, memo, note } = useSession();
  const { objective, team, constraints, running } = view.fields;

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
        <p class="quiet">{dotted(team ? `Team: ${team}` : 'No team yet', ...constraints)}</p>
      </header>
      <div class="columns">
        <div>
          <Attention />
          <Machine />
          {/* While the team works, the draft is the news. Afterwards the review is. */}
          {running && <Draft />}
          <Review />
          <Gaps />
          {!running && <Draft />}
        </div>
        <div>
          <Steps />
          <Steers />
          <Brief />
          <Budget />
        </div>
      </div>
      <Composer />
    </main>
  );
}
