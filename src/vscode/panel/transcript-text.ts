import type { Exchange } from '../../store/transcripts';

/** Prompts and replies exactly as they were, with a rule above each. */
export function transcriptText(exchanges: Exchange[]): string {
  if (exchanges.length === 0) return 'No prompt is stored for this step.\n';
  const parts = exchanges.flatMap(({ system, user, reply, model, cached }, index) => {
    const call = exchanges.length > 1 ? `Call ${index + 1} of ${exchanges.length}: ` : '';
    const rule = (title: string): string => `==== ${call}${title} ====`;
    const origin = `${model ? ` from ${model}` : ''}${cached ? ', cached' : ''}`;
    const answer = reply ? [rule(`Reply${origin}`), reply] : [rule('No reply came')];
    return [rule('Instructions'), system, rule('Prompt'), user, ...answer];
  });
  return `${parts.join('\n\n')}\n`;
}
