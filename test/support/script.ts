// What a scripted model says. By default it does each job plainly, from the prompt alone.

/** Each agent is known by a field that only its reply has. */
const FIELDS = {
  router: '"team"',
  lead: '"questions"',
  researcher: '"picks"',
  analyst: '"calculations"',
  reviser: '"edits"',
  reviewer: '"faults"',
  verifier: '"verdicts"',
  keeper: '"facts"',
  presenter: '"title"',
  reflector: '"lessons"',
  finder: '"claims"',
  checker: '"rulings"',
  editor: '"findings"',
  composer: '"text"',
};

export type Agent = keyof typeof FIELDS;

export interface Call {
  agent: Agent | undefined;
  system: string;
  user: string;
  /** The numbered blocks of the document in the prompt. */
  blocks: { number: number; text: string }[];
  startedAt: number;
  endedAt?: number;
  body?: object;
  reply?: string;
}

/** A reply is an object to send as JSON, or the raw text. */
export type Script = Partial<Record<Agent, (call: Call) => unknown>>;

export function callOf(system: string, user: string): Call {
  const agent = (Object.keys(FIELDS) as Agent[]).find((name) =>
    system.includes(`{${FIELDS[name]}`),
  );
  const document = /<document[^>]*>\n(.*)\n<\/document>/s.exec(user)?.[1] ?? '';
  const blocks = [
    ...document.matchAll(/^¶(\d+) (.*?)(?=\n+(?:¶\d+ |\(context\) |\[…\])|(?![\s\S]))/gms),
  ];
  return {
    agent,
    system,
    user,
    blocks: blocks.map(([, number, text]) => ({ number: Number(number), text })),
    startedAt: performance.now(),
  };
}

export const TYPOS: Record<string, string> = {
  teh: 'the',
  recieve: 'receive',
  seperate: 'separate',
  definately: 'definitely',
  occured: 'occurred',
  untill: 'until',
  wich: 'which',
  becuase: 'because',
  adress: 'address',
  beleive: 'believe',
};

function typosIn({ blocks }: Call) {
  const pattern = new RegExp(`\\b(${Object.keys(TYPOS).join('|')})\\b(?: \\w+)?`, 'g');
  return blocks.flatMap(({ number, text }) =>
    [...text.matchAll(pattern)].map(([quote, typo]) => ({
      number,
      typo,
      quote,
      fix: quote.replace(typo, TYPOS[typo]),
    })),
  );
}

/** A reviser's reply. Each edit is `[block, quote, new text]`. */
export function edits(...list: [number, string, string][]) {
  return {
    edits: list.map(([from, quote, text]) => ({ from, to: from, quote, text, why: 'As asked' })),
    inserts: [],
    needs: [],
  };
}

/** An editor's reply with one finding. */
export function finding(
  level: string,
  block: number,
  quote: string,
  message: string,
  fix: string | null = null,
) {
  return { findings: [{ block, quote, message, dimension: 'fact', level, fix }] };
}

/** The added lines in a reviewer's prompt. */
export function addedLines({ user }: Call) {
  return [...user.matchAll(/<file name="(\d+)[^\n]*\n(.*?)\n<\/file>/gs)].flatMap(
    ([, file, body]) =>
      [...body.matchAll(/^(\d+)\+(.*)/gm)].map(([, line, text]) => ({
        file: Number(file),
        line: Number(line),
        text,
      })),
  );
}

const PLAIN: Required<Script> = {
  // The word BUG marks a fault, and FINE is its fix.
  reviewer: (call) => ({
    faults: addedLines(call)
      .filter(({ text }) => text.includes('BUG'))
      .map(({ file, line, text }) => {
        return {
          file,
          line,
          end: line,
          quote: text.trim(),
          message: 'This is a bug.',
          level: 'must',
          rule: null,
          fix: text.replace('BUG', 'FINE'),
        };
      }),
    needs: [],
  }),
  verifier: ({ user }) => ({
    verdicts: [...user.matchAll(/^Finding (\d+)/gm)].map(([, number]) => ({
      finding: Number(number),
      reason: 'It is so.',
      verdict: 'confirmed',
    })),
  }),
  router: ({ user }) => ({ team: user.includes('Files named') ? 'revise' : 'report' }),
  lead({ user }) {
    const request = /^Request: (.*)/m.exec(user)![1];
    const questions = [
      `What are the facts and figures? ${request}`,
      `What are the limits or risks? ${request}`,
    ];
    return {
      questions: questions.map((question, index) => ({
        question,
        keywords: '',
        section: ['Facts', 'Limits'][index],
      })),
    };
  },
  researcher({ user }) {
    const firsts = [...user.matchAll(/<source[^>]*>\n(\d+)\. /g)].map(([, number]) =>
      Number(number),
    );
    return { picks: firsts.slice(0, 4), gaps: [], contribution: 'Found some.', confidence: 'high' };
  },
  // A claim is a sentence with a figure. It holds if a source sentence has the same figure.
  finder: ({ user }) => ({
    claims: [...user.matchAll(/^(\d+)\. .*\d/gm)].map(([, number]) => ({
      sentence: Number(number),
      keywords: '',
    })),
  }),
  checker({ user }) {
    const sentences = [...user.matchAll(/^(\d+)\. .*?(\d+)/gm)];
    const rulings = [...user.matchAll(/^Claim (\d+).*: .*?(\d+)\D*$/gm)].map(
      ([, claim, figure]) => {
        const match = sentences.find((sentence) => sentence[2] === figure);
        const picks = (match ? [match] : sentences.slice(0, 1)).map(([, number]) => Number(number));
        return {
          claim: Number(claim),
          picks,
          reason: `The source says ${(match ?? sentences[0])?.[2]}.`,
          verdict: match ? 'supported' : 'contradicted',
        };
      },
    );
    return { rulings };
  },
  keeper({ system }) {
    const chapters = [1, 2].map((number) => ({
      subject: `Chapter ${number}`,
      field: 'events',
      value: 'The hero travels.',
    }));
    return {
      facts: system.includes('"Chapter 1"')
        ? chapters
        : [{ subject: 'Hero', field: 'origin', value: 'the frozen north' }],
    };
  },
  presenter: () => ({
    title: 'At a glance',
    columns: ['Speed', 'Cost', 'Ease'],
    rows: [
      { label: 'Now', cells: ['4', '2', '3'], evidence: [2] },
      { label: 'Wanted', cells: ['5', '3', '3'], evidence: [] },
    ],
  }),
  reflector: ({ user }) => ({
    lessons: [{ role: /<record>\n([\w-]+)/.exec(user)![1], lesson: 'Prefer short words.' }],
    team: null,
  }),
  analyst: () => ({ calculations: [] }),
  composer({ user }) {
    const facts = [...user.matchAll(/^(\[E\d+\]) (.*)/gm)].map(
      ([, marker, quote]) => `${quote.replace(/\]\([^)]*\)|[[|`<>#*]/g, '')} ${marker}`,
    );
    const section = /Write only the section on “(.*)”/.exec(user)?.[1];
    const item = /^Write only (.*), in about/m.exec(user)?.[1];
    if (item && user.includes('<facts>'))
      return {
        text: `## ${item}\n\nThe hero walks on through the snow.`,
        summary: 'The hero walks.',
      };
    if (section) return { text: [`## ${section}`, ...facts].join('\n\n') };
    if (user.includes('Write only its opening'))
      return { text: '# Report', closing: '## Not established\n\nLittle.' };
    const [first = '[TODO: the facts]', ...rest] = facts;
    return {
      text: [
        '# Report',
        '## Summary',
        first,
        ...(rest.length > 0 ? ['## Details', ...rest] : []),
      ].join('\n\n'),
    };
  },
  reviser: (call) => ({
    ...edits(),
    edits: typosIn(call).map(({ number, quote, fix }) => ({
      from: number,
      to: number,
      quote,
      text: fix,
      why: 'Spelling',
    })),
  }),
  editor: (call) => ({
    findings: (call.user.includes('<changes>') ? [] : typosIn(call)).map(
      ({ number, typo, quote, fix }) => {
        return {
          block: number,
          quote,
          message: `“${typo}” is misspelt.`,
          dimension: 'style',
          level: 'must',
          fix,
        };
      },
    ),
  }),
};

/** A script's function may return nothing, to give the plain answer after all. */
export async function answer(script: Script, call: Call): Promise<unknown> {
  if (!call.agent) return { ready: true };
  return (await script[call.agent]?.(call)) ?? PLAIN[call.agent](call);
}
