// A report from local documents: Bureau and GPT Researcher, with the same queries and the same text.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { contentsOf, folderWith, MEDIA } from '../../support/desk';
import { prose } from '../../support/prose';
import type { Script } from '../../support/script';
import { bureauResponder, runBureau } from './bureau';
import { offlineEnvironment } from './python';
import { chainOf, promptOf, tokensIn, type Exchange, type Responder } from './recorder';
import { compare, tokenFigures, type Contender } from './table';
import { trial, type Launch, type Setting } from './trial';

/** GPT Researcher's defaults, which Bureau is asked to match. */
const WORDS = 1200;
const ANGLES = ['What are the facts and figures?', 'How does it work?', 'What are the limits?'];
const PICKS = 12;
/** Long enough that calls made together overlap. */
const CALL_MS = 500;

const DRIVER = `
import asyncio, sys
from gpt_researcher import GPTResearcher

async def main():
    researcher = GPTResearcher(query=sys.argv[1], report_source="local")
    await researcher.conduct_research()
    print(await researcher.write_report())

asyncio.run(main())
`;

interface Brief {
  question: string;
  queries: string[];
  documents: Record<string, string>;
}

const BODY = prose(WORDS).trim().split('\n\n');

/** The same text for both, with each paragraph cited in the contender's own way. */
function reportCiting(citations: string[]) {
  assert.ok(citations.length > 0, 'The writer was shown no source.');
  const cited = BODY.map((text, index) =>
    text.startsWith('#') ? text : `${text} ${citations[index % citations.length]}`,
  );
  return ['# Report', ...cited].join('\n\n');
}

function figuresOf(report: string, launched: Launch, exchanges: Exchange[]) {
  assert.ok(
    BODY.every((text) => report.includes(text.slice(0, -1))),
    'The report is not whole.',
  );
  const chain = chainOf(exchanges);
  const elapsed = Math.max(...exchanges.map(({ endedAt }) => endedAt)) - launched.startedAt;
  const waiting = { 'in sequence': chain, 'ms outside calls': elapsed - chain * CALL_MS };
  return { figures: { ...tokenFigures(exchanges), ...waiting }, exchanges };
}

function bureau(setting: Setting, { question, queries, documents }: Brief): Contender {
  const script: Script = {
    lead: () => ({ questions: queries.map((query) => ({ question: query, keywords: '' })) }),
    researcher({ user }) {
      const numbers = [...user.matchAll(/^(\d+)\. /gm)].map(([, number]) => Number(number));
      const stride = Math.ceil(numbers.length / PICKS);
      return { picks: numbers.filter((_, index) => index % stride === 0), gaps: [] };
    },
    composer: ({ user }) => ({ text: reportCiting(user.match(/^\[E\d+\]/gm) ?? []) }),
  };
  const options = ['--team', 'report', '--out', 'out.md', '--require', `about ${WORDS} words`];
  return {
    name: 'Bureau',
    async run() {
      const root = folderWith(documents);
      const { result, exchanges } = await trial(
        root,
        bureauResponder(script),
        async (bench) => {
          const run = await runBureau(setting, bench, 'run', question, ...options);
          await runBureau(setting, bench, 'accept', run.ticket.id);
          return run;
        },
        CALL_MS,
      );
      return figuresOf(readFileSync(join(root, 'out.md'), 'utf8'), result, exchanges);
    },
  };
}

function gptResearcher({ peers }: Setting, { question, queries, documents }: Brief): Contender {
  const venv = join(peers, 'gpt-researcher');
  const respond: Responder = (body) => {
    const prompt = promptOf(body);
    if (prompt.includes('agent_role_prompt')) {
      const role = 'You are a research assistant. Write objective, well-structured reports.';
      return JSON.stringify({ server: 'Research Agent', agent_role_prompt: role });
    }
    if (/Write \d+ .*search queries/.test(prompt)) return JSON.stringify(queries);
    const sources = [...prompt.matchAll(/Source: (\S+\.txt)/g)];
    return reportCiting(sources.map(([, name]) => `([Source](${name}))`));
  };
  // Its Markdown reader downloads a language model, so it gets the same bytes as plain text.
  const texts = Object.entries(documents).map(([path, text]) => [`${path}.txt`, text]);
  return {
    name: 'GPT Researcher',
    needs: venv,
    async run() {
      const { result, exchanges } = await trial(
        folderWith(),
        respond,
        ({ launch, origin }) => {
          const env = {
            ...offlineEnvironment(venv),
            OPENAI_BASE_URL: `${origin}/v1`,
            OPENAI_API_KEY: 'x',
            DOC_PATH: folderWith(Object.fromEntries(texts)),
            // It searches the web before it plans, even for local sources. This finds nothing.
            RETRIEVER: 'custom',
            RETRIEVER_ENDPOINT: `${origin}/search`,
          };
          return launch([join(venv, 'bin/python'), '-c', DRIVER, question], { env });
        },
        CALL_MS,
      );
      return figuresOf(result.stdout, result, exchanges);
    },
  };
}

export async function report(setting: Setting) {
  const folder = setting.documents ?? join(MEDIA, 'sample/notes');
  const question = setting.question ?? 'Should we expand the e-bike trial?';
  const paths = Object.keys(contentsOf(folder)).filter((path) => /\.(md|txt)$/.test(path));
  const documents = Object.fromEntries(
    paths.map((path) => [path, readFileSync(join(folder, path), 'utf8')]),
  );
  const brief = { question, documents, queries: ANGLES.map((angle) => `${question} ${angle}`) };
  const size = tokensIn(Object.values(documents).join('\n'));
  const title = `A report of ${WORDS} words from ${paths.length} documents (${size} tokens)`;
  await compare(title, setting, [bureau(setting, brief), gptResearcher(setting, brief)]);
}
