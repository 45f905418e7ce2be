// The JSON that Go sends. The types of the same names in Go say what the fields mean.

export interface Setup {
  examples?: Example[];
  hosts?: string[];
  topics?: string[];
  levels?: number;
  recording?: Recording;
}

export interface Example {
  name: string;
  reason: string;
  source: string;
  module: boolean;
  host: string;
}

export interface Recording {
  name: string;
  source: string;
  first_line: number;
  overview: Overview;
  graph: Reply<Graph>;
  route: string;
  runs: Record<string, Run>;
}

export interface Request {
  source?: string;
  hosts?: string[];
  module?: boolean;
  no_io_errors?: boolean;
  all?: boolean;
  route?: string;
  guess?: string;
  seed?: number;
  level?: number;
  topic?: string;
}

/** The answer to each question. */
export interface Answers {
  orders: Overview;
  guess: Overview;
  run: Run;
  graph: Graph;
  repro: string;
  quiz: Question;
}

export type Reply<T> = ({ answer: T; error?: undefined } | { answer?: undefined; error: Refusal }) & { provisional?: boolean };

export interface Refusal {
  kind: string;
  message: string;
  line?: number;
  column?: number;
  help?: string;
}

export interface Overview {
  verdicts: Verdict[];
  contrast?: Report;
}

export interface Verdict {
  host: string;
  error?: Refusal;
  report?: Report;
  orders: Order[];
  more: boolean;
}

export interface Report {
  verdict: string;
  summary: string;
  notes: Note[];
}

export interface Note {
  label: string;
  text: string;
}

export interface Order {
  items: Item[];
  needs: string;
  route?: string;
  guessed?: boolean;
}

export interface Item {
  text: string;
  remark?: boolean;
}

export interface Graph {
  svg: string;
}

export interface Run {
  host: string;
  order: Order;
  steps: Step[];
  callbacks: { kind: string; title: string; start: number }[];
  queues: { name: string; ordered: boolean }[];
  entries: { label: string; place?: Place; queue: number; queued: number }[];
  rules: Record<string, { name: string; sentence: string; source: string }>;
  races: Race[];
  more_races: boolean;
}

export interface Step {
  kind: 'start' | 'print' | 'queue' | 'cancel' | 'rule' | 'choice' | 'end';
  text: string;
  place?: Place;
  rule?: string;
  callback: number;
  stack: { name: string; line: number }[];
  depth: number;
  waiting: { entries: number[]; length: number }[] | null;
  printed: number;
}

export interface Place {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export interface Race {
  step: number;
  text: string;
  branches: { text: string; route: string; lines: string[]; differs: boolean }[];
}

export interface Question {
  kind: string;
  level: number;
  topics: string[];
  host: string;
  module: boolean;
  source: string;
  prompt: string;
  choices: { letter: string; text: string; lines?: string[]; correct: boolean; why?: string }[];
  notes: string[];
  explanation: string[];
}
