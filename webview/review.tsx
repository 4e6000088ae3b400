import type { VNode } from 'preact';
import type { ReviewReport } from '../src/core/finding';
import type { ReviewView } from '../src/vscode/panel/view';
import { Coverage } from './coverage';
import { Findings } from './findings';
import { Icon, type IconProps } from './icon';
import { Section } from './section';
import { useSession } from './session';
import { Button } from './toolkit';
import { capital, dotted } from './words';

const VERDICTS: Record<ReviewReport['verdict'], string> = {
  approved: 'Approved',
  needs_revision: 'Needs revision',
  blocked: 'Incomplete',
};

const MARKS: Record<NonNullable<ReviewReport['checklist']['fact']>, IconProps> = {
  passed: { name: 'check', tone: 'good', label: 'Passed' },
  remarks: { name: 'comment', tone: 'warn', label: 'Has remarks' },
  failed: { name: 'close', tone: 'bad', label: 'Failed' },
  unchecked: { name: 'dash', tone: 'quiet' },
};

export function Review(): VNode | null {
  const { view, command } = useSession();
  const { review, findings } = view.fields;
  if (!review && findings.items.length === 0) return null;
  const summary = review
    ? dotted(verdictOf(review), review.round > 1 && `round ${review.round}`)
    : 'Under way';
  const open = review && (
    <Button appearance="icon" label="Open Review Report" onClick={() => command('openReport')}>
      <Icon name="go-to-file" />
    </Button>
  );
  return (
    <Section id="review" title="Review" summary={summary} action={open}>
      {review && <Report review={review} />}
      <Findings />
      {review && <Coverage {...review.coverage} />}
    </Section>
  );
}

/** With nothing to read a review approves, which must not pass for praise. */
function verdictOf({ verdict, checklist }: ReviewView): string {
  const isIdle = Object.values(checklist).every((mark) => mark === 'unchecked');
  return verdict === 'approved' && isIdle ? 'Nothing was checked' : VERDICTS[verdict];
}

function Report({ review }: { review: ReviewView }): VNode {
  const { checklist, models } = review;
  const { dismissed } = useSession().view.fields;
  return (
    <>
      <ul class="checklist" aria-label="Checklist">
        {Object.entries(checklist).map(([dimension, mark]) => (
          <li key={dimension}>
            <Icon {...MARKS[mark]} /> {capital(dimension)}
            {mark === 'unchecked' && <span class="quiet">not checked</span>}
          </li>
        ))}
      </ul>
      <p class="quiet">
        {dotted(
          models.length > 0 ? `Judged by ${models.join(', ')}` : 'No model judged this',
          dismissed > 0 && `${dismissed} dismissed`,
        )}
      </p>
    </>
  );
}
