import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Dimension, ReviewReport } from '../src/core/finding';
import type { ReviewView } from '../src/vscode/panel/view';
import { Coverage } from './coverage';
import { Findings } from './findings';
import { Icon, type IconProps } from './icon';
import { Section } from './section';
import { useSession } from './session';
import { Button } from './toolkit';
import { DIMENSION_NAMES, dotted } from './words';

const VERDICTS: Record<ReviewReport['verdict'], string> = {
  approved: t`Approved`,
  needs_revision: t`Needs revision`,
  blocked: t`Incomplete`,
};

const MARKS: Record<NonNullable<ReviewReport['checklist']['fact']>, IconProps> = {
  passed: { name: 'check', tone: 'good', label: t`Passed` },
  remarks: { name: 'comment', tone: 'warn', label: t`Has remarks` },
  failed: { name: 'close', tone: 'bad', label: t`Not passed` },
  unchecked: { name: 'dash', tone: 'quiet' },
};

export function Review(): VNode | null {
  const { view, command } = useSession();
  const { review, findings, atRest } = view.fields;
  if (!review && findings.items.length === 0) return null;
  const summary = review
    ? dotted(verdictOf(review), review.round > 1 && t`round ${review.round}`)
    : t`Under way`;
  const open = review && (
    <Button appearance="icon" label={t`Open Review Report`} onClick={() => command('openReport')}>
      <Icon name="go-to-file" />
    </Button>
  );
  return (
    <Section id="review" title={t`Review`} summary={summary} action={open}>
      {review && <Report review={review} />}
      {atRest && findings.items.length === 0 && (
        <p>{t`No findings are open. To have something changed, ask in the box below.`}</p>
      )}
      <Findings />
      {review && <Coverage {...review.coverage} />}
    </Section>
  );
}

/** With nothing to read a review approves, which must not pass for praise. */
function verdictOf({ verdict, checklist }: ReviewView): string {
  const isIdle = Object.values(checklist).every((mark) => mark === 'unchecked');
  return verdict === 'approved' && isIdle ? t`Nothing was checked` : VERDICTS[verdict];
}

function Report({ review }: { review: ReviewView }): VNode {
  const { checklist, models } = review;
  const { dismissed } = useSession().view.fields;
  return (
    <>
      <ul class="checklist" aria-label={t`Checklist`}>
        {Object.entries(checklist).map(([dimension, mark]) => (
          <li key={dimension}>
            <Icon {...MARKS[mark]} /> {DIMENSION_NAMES[dimension as Dimension]}
            {mark === 'unchecked' && <span class="quiet">{t`not checked`}</span>}
          </li>
        ))}
      </ul>
      <p class="quiet">
        {dotted(
          models.length > 0 ? t`Judged by ${models.join(', ')}` : t`No model judged this`,
          dismissed > 0 && t`${dismissed} dismissed`,
        )}
      </p>
    </>
  );
}
