// Every word that the reader of prose knows, by what it means and by language. Commas part the entries.
// In an entry, `*` is the rest of a word, `…` is up to three other words, and `#` is a small number.

type Language = "en" | "zh" | "ja" | "ko";

const VOCABULARY = {
  // The labels of a question's parts.
  options: {
    en: "options, choices, options offered, option pool, option labels",
    zh: "选项, 選項, 可选项",
    ja: "選択肢, 選択肢例, オプション",
    ko: "선택지, 옵션",
  },
  option: { en: "option, choice", zh: "选项, 選項, 方案", ja: "選択肢", ko: "선택지, 옵션" },
  question: {
    en: "question, prompt, ask, ask the user, ask user, stem, question text, q",
    zh: "问题, 問題, 提问",
    ja: "質問, 質問文, 質問内容",
    ko: "질문",
  },
  header: { en: "header", zh: "标题, 標題", ja: "ヘッダー, ヘッダ", ko: "헤더" },
  label: { en: "label", zh: "标签, 標籤", ja: "ラベル", ko: "라벨" },
  description: { en: "description, desc", zh: "描述, 说明, 說明", ja: "説明", ko: "설명" },
  remark: {
    en: "default, note, notes, example, validation, recommend*, type, id, context",
    zh: "默认, 預設, 注意",
    ja: "デフォルト, 注意",
    ko: "기본값, 참고",
  },
  multiSelect: {
    en: "multiselect, multi-select, multi select, multi_select",
    zh: "多选, 多選, 可多选, 複選",
    ja: "複数選択",
    ko: "복수 선택, 다중 선택",
  },
  severalAnswers: {
    en: "select all that apply, choose all that apply, pick all that apply, check all that apply, multiple selection*",
  },

  // What leads up to options.
  ask: {
    en: "ask, asks, asking, confirm, confirmation, prompt the user, prompt user, prompt for, approval",
    zh: "询问, 詢問, 提问, 确认, 確認, 问用户, 問使用者",
    ja: "質問, 確認, 尋ね, 聞く",
    ko: "질문, 확인, 묻, 물어",
  },
  choose: {
    en: "choose, pick, select, offer, offering, decide, whether to, menu, would you like, do you want, want to",
    zh: "选择, 選擇, 请选, 請選, 选一, 選一",
    ja: "択, 選ん, 選ば, 選ぶ",
    ko: "선택, 고르, 골라",
  },
  use: {
    en: "use, uses, using, call, calling, invoke, via, with, through, ask*, present*, fire, issue",
    zh: "使用, 调用, 呼叫, 通过, 透過, 用",
    ja: "使, で, により",
    ko: "사용, 호출, 으로, 로",
  },
  handOver: { en: "tool, with, to ask, to ask the user", zh: "工具, 询问", ja: "ツール", ko: "도구" },
  always: {
    en: "always, each, every, all, any, whenever, wherever",
    zh: "所有, 每, 总是, 一律",
    ja: "すべて, 全て, 必ず, 常に, 各",
    ko: "모든, 항상, 반드시",
  },
  if: {
    en: "if, when, unless, otherwise, only if, only when, else",
    zh: "如果, 若, 当, 否则, 否則",
    ja: "もし",
    ko: "만약, 만일",
  },
  or: { en: "or, and", zh: "或, 或者, 还是, 還是", ja: "または, もしくは", ko: "또는, 혹은" },

  // What leads up to a list of something else.
  otherList: {
    en: "steps, structure, rules, guidelines, order, when, if, gather, collect, do, do the following, as follows, for, include*, including, cover*, check, verify, about, fix, format, pattern, criteria, summary, summarize, principles, information, details, ensure, requirements",
    zh: "步骤, 步驟, 规则, 規則, 包括, 包含, 信息, 資訊, 收集",
    ja: "手順, ルール, 情報, 項目, 収集",
    ko: "단계, 규칙, 정보, 항목",
  },
  topic: { en: "which, what, how, whether, where, who" },
  gather: {
    en: "gather*, collect*, questions, each topic, information, details, any of, these cases, following cases",
    zh: "收集, 以下情况",
    ja: "収集, いずれかに該当, 以下の場合",
    ko: "수집, 개 질문",
  },
  afterAnswer: {
    en: "based on … choice, based on … answer*, based on … selection, based on … response, after … response, after … answer*, per choice, response mapping, option handling, answer handling, response handling, handle … accordingly, execute … decision, execute … choice, handle … response*, handle … choice, handle … selection, act on, route, routing, user selects, user chooses, user picks, user selected, user chose",
    zh: "根据…选择, 根據…選擇, 根据…回答",
    ja: "に応じて, 選択した場合, 選択された場合",
    ko: "에 따라",
  },
  written: { en: "write, save, create, generate, append, template, file, config, yaml, json" },
  openPrompt: { en: "describe, tell me, tell us, explain, enter, paste" },
  picked: { en: "on, pick*, choose*, chose, select*" },
  example: { en: "e.g., for example, such as, like", zh: "例如, 比如, 如", ja: "例, 例えば", ko: "예, 예시" },
  plainText: {
    en: "plain text, plain-text, numbered list, conversationally, freeform text",
    zh: "纯文本, 純文字",
    ja: "プレーンテキスト",
    ko: "일반 텍스트",
  },
  howToAsk: {
    en: "how to ask, rules for asking, rules for questions, handling #+ options",
    zh: "提问规则, 提問規則",
    ja: "質問のルール",
  },
  questions: { en: "question, asking" },
  guide: { en: "format, formatting, guidelines, best practices, principles, anti-pattern*, rules, conventions" },

  // What options say, and what other lists say.
  answer: {
    en: "yes, no, cancel, skip, abort, stop, proceed, continue, approve*, reject, accept, retry, keep, done, later, exit, quit, none, other, both, pause, revise, modify, adjust, defer, overwrite, discard, not now, not sure, looks good, start fresh, start over, custom, let me, something else, go back, resume",
    zh: "是, 否, 取消, 跳过, 跳過, 继续, 繼續, 确认, 其他, 暂不",
    ja: "はい, いいえ, キャンセル, 中止, 続行, スキップ, 承認, 修正, その他, このまま",
    ko: "예, 네, 아니오, 아니요, 취소, 건너뛰기, 계속, 진행, 기타, 승인",
  },
  addressed: {
    en: "you, your, I, we, proceed, continue, ready, ok, approve",
    zh: "你, 您, 是否",
    ja: "ますか, ですか",
    ko: "까요, 나요, 세요",
  },
  statement: { en: "this, these, it, or, example*, e.g., note, format" },
  recommended: { en: "recommended, default", zh: "推荐, 推薦, 默认, 預設", ja: "推奨, おすすめ", ko: "추천, 권장" },
  other: {
    en: "other, others, something else, type something, type my own, type my own answer, type your own, type your own answer",
    zh: "其他, 其它",
    ja: "その他",
    ko: "기타",
  },
  typedAnswer: {
    en: "freeform, free-form, free form, free text, free-text, freetext",
    zh: "自由输入, 自由輸入",
    ja: "自由記述, 自由入力",
    ko: "자유 입력",
  },
  order: {
    en: "ask, present, display, store, record, note, wait, do not, don't, never, always, must, ensure, call, offer, include, explain, inform, tell, print, set, parse, identify, determine, verify, check, read, list, provide, show, use, then, for each, extract, report, keep labels, add, put, let user, let the user",
  },
  outcome: {
    en: "approved, declined, accepted, rejected, confirmed, denied, refused, on yes, on no, on approval",
  },

  // What leaves the number of options open. These err towards matching, since a match only makes a rule silent.
  condition: {
    en: "only … if, only … when, include* … if, include* … when, include* … unless, include* only for, show* … if, show* … when, show* only, offer* … if, offer* … when, skip* … unless, omit* … if, omit* … when, hide … if, hide … when, hidden … when, if any, if available, if applicable, if detected, auto-added, auto-provided, added automatically, provided automatically",
    zh: "仅当, 仅在, 僅在, 如有",
    ja: "場合のみ, ある場合, ときのみ",
    ko: "경우에만, 있는 경우",
  },
  conditionInBrackets: { en: "if, when, unless, conditional, only, requires, needs", zh: "如果, 若, 仅, 僅" },
  generated: {
    en: "one per, one … per, for each, dynamically, up to #",
    zh: "动态, 動態, 每个",
    ja: "動的, ごとに",
    ko: "동적",
  },
  pool: {
    en: "pool, dynamic*, most relevant, most likely, those that apply, options that apply, which apply, as applicable, generate* … options, derive* … options, example options, options generate*, options derive*, vary, depend*, adapt*, based on, relevant, only include*, only show*, only offer*, only present*, include only, show only, offer only, present only, filter*, omit*, exclude*, drop, up to #, at most #, max #, top #, best #, pick #, choose #, #-# … options, #–# … options, such as, for example, e.g., options like",
    zh: "例如, 动态",
    ja: "例えば, 動的, に応じ",
    ko: "예시",
  },
  spread: { en: "split … across, split … into, split … over" },
  overflow: {
    en: "more than #, exceed* #, #+, # or more, # or fewer, overflow*, paginat*, #-option cap, #-option limit, # option limit, too many, # rounds, # pages, # batches, several rounds",
  },

  // Whether questions go out together.
  oneCall: {
    en: "one … call, single … call, same … call, all # questions, with # questions, tabs, #-tab, multi-tab",
    zh: "一次调用, 一次性, 单次调用",
    ja: "1回の, 一度に, まとめて",
    ko: "한 번에",
  },
  severalCalls: {
    en: "at a time, one by one, separate*, sequential*, calls, batches, rounds, up to, max, maximum, per, for each, one question, one issue",
    zh: "逐个, 逐一, 依次, 最多",
    ja: "順番に, 1つずつ, 最大",
    ko: "하나씩, 최대",
  },
  nextCall: {
    en: "then, next, later, after*, once, finally, round #, batch #, call #, step #",
    zh: "然后, 然後, 接着",
    ja: "次に, その後",
    ko: "그 다음",
  },
  wayOut: {
    en: "cancel, abort, stop, exit, quit, done, reject, skip, none, no, not, never",
    zh: "取消, 跳过, 跳過, 退出, 否, 不, 暂不, 都不",
    ja: "いいえ, キャンセル, 中止, 終了, スキップ, なし, 該当なし, 特になし, 不要",
    ko: "아니, 취소, 중단, 종료, 건너뛰, 없음",
  },
  sometimes: { en: "if, unless, only when, optional, conditional", zh: "如果, 可选", ja: "場合, 任意", ko: "경우" },
} satisfies Record<string, Partial<Record<Language, string>>>;

export type Meaning = keyof typeof VOCABULARY;

const WILDCARDS: Partial<Record<string, string>> = {
  "*": "[a-z]{0,8}",
  " … ": String.raw`[^\w.!?]{1,4}(?:\w{1,30}[^\w.!?]{1,4}){0,3}`,
  "…": ".{0,12}",
  "#": String.raw`(?:\d{1,2}|two|three|four|five|six|seven|eight)`,
  " ": String.raw`\s{1,40}`,
};

/** A pattern for any word of these meanings, as a whole word. It is meant to ignore case. */
export function words(...meanings: Meaning[]): string {
  const patternOf = (language: "en" | "others"): string =>
    meanings
      .flatMap((meaning) => Object.entries(VOCABULARY[meaning]))
      .flatMap(([each, list]) => ((each === "en") === (language === "en") ? list.split(", ") : []))
      .sort((a, b) => b.length - a.length)
      .map((entry) => entry.replace(/ … |[*…# .+]/g, (mark) => WILDCARDS[mark] ?? `\\${mark}`))
      .join("|");
  // Chinese, Japanese and Korean put no spaces around a word.
  const others = patternOf("others");
  return String.raw`(?:(?<![a-z\d])(?:${patternOf("en")})(?![a-z])${others && `|${others}`})`;
}

/** Finds a word of these meanings anywhere in a text. */
export function saying(...meanings: Meaning[]): RegExp {
  return new RegExp(words(...meanings), "i");
}

/** Finds one at the start of a text, after any emphasis, quote or emoji. */
export function opening(...meanings: Meaning[]): RegExp {
  return new RegExp(
    `^[\\s!-/:-@[-\`{-~“„«「『（【\\u2190-\\u2BFF\\uD800-\\uDFFF\\uFE0F]{0,8}${words(...meanings)}`,
    "i",
  );
}

/** Finds one at the end of a text, before any punctuation. */
export function closing(...meanings: Meaning[]): RegExp {
  return new RegExp(`${words(...meanings)}[\\s!-/:-@[-\`{-~：“「]{0,6}$`, "i");
}
