import { t } from '@vscode/l10n';
import type { Exchange } from '../../store/transcripts';

/** Prompts and replies exactly as they were, with a rule above each. */
export function transcriptText(exchanges: Exchange[]): string {
  if (exchanges.length === 0) return `${t`No prompt is stored for this step.`}\n`;
  const parts = exchanges.flatMap((exchange, index) => {
    const { system, user, reply } = exchange;
    const rule = (title: string): string => {
      const numbered = t`Call ${index + 1} of ${exchanges.length}: ${title}`;
      return `==== ${exchanges.length > 1 ? numbered : title} ====`;
    };
    const answer = reply ? [rule(replyTitle(exchange)), reply] : [rule(t`No reply came`)];
    return [rule(t`Instructions`), system, rule(t`Prompt`), user, ...answer];
  });
  return `${parts.join('\n\n')}\n`;
}

function replyTitle({ model, cached }: Exchange): string {
  if (!model) return cached ? t`Reply, cached` : t`Reply`;
  return cached ? t`Reply from ${model}, cached` : t`Reply from ${model}`;
}
