# Families of words and phrases, written by a language model. `prior` is what a family adds to a
# sentence's log odds before the examples have had their say. The longest phrase wins.
#
# Commas separate phrases, {a|b|} is a choice that may be empty, and $NAME is one of the `terms`.
# Case and apostrophes do not count, any number is 0, and only a word's first seven letters are
# read. `other` has a few phrases of Spanish, Portuguese, French, German, Italian, Russian, Korean
# and Arabic, which no example teaches.
terms:
  CANNOT: can't|cannot|can not|couldn't|could not|unable to|not able to|can't seem to|cannot seem to|not been able to|haven't been able to|wasn't able to|no way to|not manage to|can no longer|not being able to|impossible to
  DONT: don't|do not|didn't|did not|not|haven't|have not
  DOESNT: doesn't|does not|don't|do not|didn't|did not|isn't|is not|aren't|are not|won't|will not|not|wouldn't|would not|hasn't|has not|no longer|wasn't|was not
  SOMEONE: someone|somebody|anyone|anybody|some one|any one|any body|some body|anyone else|anybody else|any of you|one of you
  WH: why|how|what|where|which|when|whether|if
  IAM: i'm|i am|i've been|i have been|am|i feel|i'm feeling|i am feeling|i get|i'm getting|i am getting|i got|we are|i remain

families:
  # The code knows the first four by their place. A filler may stand inside any phrase, and the
  # other three end a sentence.
  filler:
    prior: 0
    en: really, quite, just, even, actually, totally, completely, very, kinda, also, exactly, fully, simply, honestly, entirely, slightly, somewhat, absolutely, super, genuinely, extremely, truly, currently, possibly, literally
  stop:
    prior: 0
    en: ".,。"  # a line break too
  question_mark:
    prior: 1.8
    en: "?"
  exclamation:
    prior: -0.3
    en: "!"

  abbreviation: {prior: 0, en: "e.g., i.e., vs., dr., mr., mrs., ms., fig., eq., ch., p., pp., pg., approx., cf., et al."}
  quoted_question: {prior: 0, en: '?", ?」, ?』'}
  quotation: {prior: -0.1, en: '", 「, 」, 『, 』'}

  not_understanding:
    prior: 3.2
    en: >-
      {$CANNOT|$DONT|fail to|struggling to|struggle to|trying to} {understand|understood|undrestand|grasp|comprehend|figure out|figure it out|figure this out|work out {$WH}|make sense of|wrap my head around|get my head around|see why|see how|see where|follow {$WH}|follow this|follow that},
      {don't|do not|didn't|did not|not} {get|getting} {it|this|that|why|how|what|where|the point|the idea|the part|the difference|the logic},
      {i don't|i do not} {get|follow}, {$IAM} {so|a bit|a little|a little bit|bit|still|pretty|kind of|rather|more|} {confused|lost|stuck|puzzled|stumped|baffled|perplexed|unclear|clueless|at a loss},
      {$DOESNT} {make|making} {any|much|} sense, makes no sense, {lost|confuses|confusing|confused|puzzles|puzzling|baffles} me, {not clear|unclear|confusing} {to|for} me,
      my confusion, over my head, throwing me off, tripping me up, {still|so} {confused|lost|stuck}
    zh: "{不|没|没有|不太|不是很|没太|不大|不怎么}{懂|明白|理解}, {看|听|搞|弄|想|读}{不懂|不明白|不清|不通}, 没{看|听|搞|弄|想|读}{懂|明白|清楚|通}, {无法|不能}理解, 理解不了, 一头雾水, 懵, 卡住, 卡在, 晕了, 糊涂, 云里雾里, 不解, 跟不上, 没思路, 没有思路, 无从下手, 没有头绪, 没头绪"
    ja: "{わか|分か|分|解|判}{りません|らない|らん|らず|らなく|んない|んね}, 理解{でき|出来}{ません|ない|ず|ていません|てない|ていない}, 理解が追いつ, ピンと{こない|きません|来ない|来ません}, 腑に落ち{ない|ません}, 納得{でき|いか|いき}{ない|ません}, 意味不明, 混乱して, つまずいて, 詰まって, ついていけ, さっぱり, お手上げ, イメージ{でき|が湧き|がわき|がつき}ません"
    other: no {entiendo|comprendo|entendí|me queda claro}, não {entendi|entendo|compreendo}, {comprends|comprend} pas, pas compris, verstehe {ich|das|es|} nicht, nicht verstanden, non {capisco|ho capito}, не {понимаю|понял|поняла}, 모르겠, 이해가 안, {لا|لم} أفهم
  confusion:
    prior: 0.8
    en: confused, confusing, confusion, confuse, stuck, puzzled, puzzling, stumped, baffled, unclear, not clear, ambiguous, misleading, contradicts, contradiction, inconsistent, conflicting, discrepancy, frustrated, frustrating, struggling, overwhelmed, desperate, strange, weird, odd
    zh: 困惑, 疑惑, 迷惑, 混淆, 搞混, 矛盾, 奇怪, 不一致, 对不上, 崩溃, 着急
    ja: 混乱, 矛盾, おかしい, 曖昧, 苦戦, 合いません, 合わない, 一致しません, 焦って
  unsure:
    prior: 1.2
    en: "{not sure|not too sure|not so sure|unsure|not certain|don't know|do not know|no idea|no clue|dunno|idk|can't tell|cannot tell|can't decide} {$WH|about|}"
    zh: 不知道, 不确定, 不清楚, 不太清楚, 不太确定, 拿不准, 不知, 不会做, 不会写, 不会算, 分不清
    ja: 自信がありません, 自信がない, 迷って, 悩んで, 不明, 判断がつき, 区別がつ
    other: no sé, não sei, sais pas, weiß nicht, не знаю
  blocked:
    prior: 2.6
    en: >-
      {$CANNOT} {open|access|find|locate|submit|upload|download|see|view|watch|play|hear|load|log|login|sign|install|run|get|post|save|print|enter|edit|connect|start|complete|take|join|register|enroll|solve|reproduce|proceed|continue|read|attach|finish|review|evaluate|use|import|compile},
      {$DOESNT} {seem to|seem to be|} {work|working|load|loading|open|opening|play|playing|show up|showing|appear|appearing|display|run|running|compile|respond|let me|letting me|allow me|accept|accepted|accepting|save|saving|update|updated|match|converge|recognized|graded|submitted|visible|available|accessible|go through},
      {haven't|have not|didn't|did not|never|not yet|not|haven't yet} {receive|received}, stopped working, {is|are|seems|seems to be|appears to be|looks} {broken|down|missing|dead|blank|locked|frozen|corrupted},
      {keeps|keep} {getting|crashing|freezing|failing|saying|giving|telling me|buffering}, {get|getting|got|gives|giving|gives me|throws|receive|receiving|shows} {an|the|this|the same|the following|} error, nothing happens, no luck, to no avail, without success, locked out, {greyed|grayed} out, not found, access denied, permission denied, no {sound|audio}, marked {as|} {wrong|incorrect}, {cuts|cut|cutting} {off|out}, {is|was} {rejected|missing|empty|blocked|unavailable}, error message, {don't|do not} see {any|the|a|my|it}, no {option|button|link}
    zh: "{打|点}不开, {进|上|登}不去, {提交|下载|播放|安装|运行|登录|上传|加载|访问|保存|打开|看|用|交}{不了|失败|不上|不出来}, {无法|不能|没法|没办法}{打开|提交|下载|播放|安装|运行|登录|上传|加载|访问|观看|显示|查看|进入}, 找不到, 看不到, 没找到, 没收到, 没有收到, 报错, 没反应, 没有反应, 没声音, 没有声音, 不显示, 没有显示, {算|做|解|跑|推}不出, 闪退, 连不上, 通不过, 失效"
    ja: "{開け|開き|動き|見られ|見れ|入れ|見つかり|見当たり|届き|届いてい|表示され|反映され|再生され|聞こえ|解け|進め|通り|うまくいき}ません, {開け|開か|動か|見られ|見れ|入れ|見つから|見当たら|届か|表示され|反映され|再生され|聞こえ|解け|進め|通ら|うまくいか}{ない|ず}, {提出|ログイン|再生|ダウンロード|アップロード|アクセス|インストール|実行|視聴|受験|接続|保存}{が|}{でき|出来}{ません|ない|ず}, エラー{が出|になり|になる|になって}, リンク切れ, 固まって"
    other: no {funciona|puedo|me deja|encuentro}, não {funciona|consigo}, {marche|fonctionne} pas, n'arrive pas, funktioniert nicht, non {funziona|riesco}, не {работает|могу|получается}, 안 돼, 안 됩니다, لا يعمل, لا أستطيع
  cannot:
    prior: 0.5
    en: "{$CANNOT}"
    zh: 无法, 不能, 没法, 不了, 不行
    ja: できません, できない, 出来ません, 出来ない, できず
  trouble:
    prior: 2.1
    en: "{having|i have|i'm facing|facing|experiencing|running into|ran into|encountering} {a|an|some|a lot of|} {trouble|problem|issue|issues|difficulty|hard time}, my {problem|issue} is, i'm struggling, i am struggling, {what's|what is} {wrong|going on|happening|the problem}, {doing|did|do|done|going|went|go} wrong"
    zh: 遇到{了|}{一个|个|一些|点|}{问题|困难}, 怎么回事, 怎么办, 咋办, 咋回事, 什么原因, 哪里{错|出错|出了|不对|有问题}, 错在哪, 什么情况
    ja: 困って, どうすれば, どうしたら, 原因が, どこが{間違|違|おかし}, 何が{間違|悪|いけな}
  same_trouble:
    prior: 2.4
    en: "{same|similar} {problem|issue|issues|error|question|doubt|trouble|difficulty}, {this|that} {problem|issue} too, {happening|happened|happens} to me"
    zh: 同问, 同求, 同样的{问题|疑问|情况|错误}, 我也遇到, 我也是这样, 我也想知道
    ja: 同じ{問題|症状|エラー|状況|疑問|現象|ところで}, 同様の{問題|症状|エラー|現象}
    other: mismo problema, mesmo problema, même problème, gleiche problem
  likewise: {prior: 0.9, en: "same {here|for me|with me|boat}, me too, me neither", zh: 我也是, ja: 私もです}
  others_trouble:
    prior: -0.3
    en: >-
      {they|students|kids|pupils|children|people|who|he|she|you} {often|still|} {don't|do not|didn't|did not|doesn't|can't|cannot|couldn't|fail to|struggle to} {understand|know|see|get|grasp},
      {they|students|kids|pupils|children|people|who|you} {are|get|were|got|feel} {confused|lost|stuck}
    zh: "{学生|孩子|他们|很多人}{不懂|不明白|不理解|不知道}"
  fault:
    prior: 0.6
    en: error, errors, bug, glitch, crash, crashes, crashed, freezes, fails, failed, broken, missing, blank, invalid, disappeared, expired, timeout, vanished, stalls, stops, frozen, rejected, penalty, penalized, penalised, late, behind, exception, undefined, traceback, missed, accidentally, by mistake, unfortunately
    zh: 错误, 出错, 失败, 异常, 乱码, 黑屏, 不小心, 错过, 忘了, 忘记
    ja: エラー, 不具合, 失敗, 文字化け, 誤って, 間違えて, 忘れて, てしまいました
  problem: {prior: 0.2, en: "problem, problems, issue, issues, trouble, difficulty", zh: 问题, ja: 問題}
  request:
    prior: 2.8
    en: >-
      {can|could|would|will|may} {$SOMEONE}, {can|could|would} {you|u|staff|the staff|a ta} {please|pls|kindly|} {explain|help|clarify|tell|check|confirm|fix|look|show|point|elaborate|advise|provide|post|upload|give|let|reset|extend|verify|suggest|recommend|send},
      {please|pls|plz|kindly|plese} {help|explain|clarify|advise|advice|assist|fix|check|confirm|tell me|guide|look into|suggest|reply|respond|answer|correct|resolve|solve}, help {please|pls|plz|needed|me out|me understand|me with},
      {$SOMEONE} {please|pls|plz|can|could|} {help|explain|clarify|know|knows|tell me|have any|has any|have an idea|figured}, {does|do|did|has|is|have} {$SOMEONE}, {i need|need|needs|i could use|i would like} {some|your|a little|urgent|} {help|clarification|assistance|advice|guidance|a hint},
      any {help|idea|ideas|hint|hints|suggestion|advice|tips|clue|clues|pointers|guidance|insight|explanation|solution|workaround|update|news|assistance}, {would|i'd|will} {be|greatly|much|be greatly|be much|be most|be highly|} {appreciate|grateful}, {thanks|thank you|thx} in advance
    zh: 请问, 请教, 求助, 求解, 求教, 求大神, 求指点, 求解答, 求问, 求救, 救命, 帮帮, 帮我, 帮忙{看|解|查}, 麻烦{老师|助教|您|帮|看|解}, {请|望}{老师|助教|大家|各位|}{解答|指教|指点|解释|赐教|帮}, {有没有人|有人|谁|哪位|有谁|有没有大佬}{能|知道|可以|会|帮|解释|遇到}, {能不能|能否|可以|能|可否}{再|}{解释|讲|帮|说明}, 问一下, 问下, 想问
    ja: 教えて{ください|下さい|いただけ|頂け|ほしい|欲しい|もらえ|くれませ}, ご教示, ご教授, 助けて, どなたか, 誰か, {説明|解説|確認|対応}{して|}{いただけ|頂け|もらえ|ほしい|をお願い}, アドバイス{を|}{ください|お願い|いただけ}, ヒントを, いただけ{ます|ません|ないでしょう}か, {わかる|分かる|ご存知の|ご存じの|詳しい}{方|人}
    other: ayuda, ayúdenme, alguien {sabe|puede|me}, alguém {sabe|pode|me}, ajuda, quelqu'un {peut|sait|pourrait}, aidez, kann {mir|} jemand, hilfe, aiuto, помогите, подскажите, 도와주세요, 알려주세요, ساعدوني
  someone: {prior: 0.3, en: "{$SOMEONE}", zh: "有人, 有没有, 哪位, 大佬, 大神", ja: "いますか, いませんか"}
  please: {prior: 0.6, en: "please, pls, plz, kindly, urgent, urgently, asap", zh: "请, 麻烦, 拜托, 急", ja: "お願い, 至急, すみません"}
  help: {prior: 0.3, en: "help, figure out, clarify, clarification, explain, hint, assistance", zh: "解释, 解答, 帮助", ja: "説明, 解説"}
  wondering:
    prior: 1.1
    en: "{i'm|i am|i was|am|was|} wondering {$WH|}, {i|i'd|i would} {want|like|need|love|wanted} to {know|ask|confirm|check}, curious {$WH|about|to know|as to}, {i'm|i am} looking for, i wonder"
    zh: 想知道, 想确认, 好奇, 想了解
    ja: 知りたい, 気になり, 気になって, 確認したい, 伺いたい, お聞きしたい, お伺い
  has_question:
    prior: 1.9
    en: "{i have|i've got|i got|i had|have|got} {a|one|two|some|a few|a couple of|another|a quick|a small} {question|doubt|doubts|query}, {quick|dumb|stupid|silly|basic|naive|newbie|my|one} {question|doubt|query}, question {about|regarding|on}"
    zh: 有{个|一个|一点|点|些|两个|几个|个小}{问题|疑问}, 我的{问题|疑问}是, 疑问, 提问
    ja: 質問{です|があり|させて|失礼|なの}, 疑問{です|があり|なの}
    other: una {duda|pregunta}, uma {dúvida|pergunta}, une question, eine frage, una domanda, вопрос, 질문, سؤال, ¿
  checking:
    prior: 1.8
    en: >-
      {am i|what am i|did i|have i|i must be|maybe i'm|maybe i am} {missing|miss|missed|wrong|right|correct|misunderstanding|misreading|doing|overlooking}, missing something, {is that|is this|is it|is my understanding|is my reasoning} {right|correct|normal|ok|okay|true|expected|intended|a typo|a mistake|a bug|allowed|acceptable},
      {shouldn't|should not|wouldn't} {it|this|that|the|we|there|he|she|they}, {does|do} {this|that|it} mean, correct me, is it {me|only me}, {what does|what do they|what did he|what do you|what is} {mean|meant}
    zh: 对吗, 对不对, 是不是, 是否, 对吧, 不应该是, 不是应该, 难道不是, 什么意思, 啥意思, {什么|啥}区别, 怎么{来|得|算|推|求|理解}, 正常吗
    ja: "{合って|あって}{います|ます|いる|る}{か|でしょう}, 正しい{です|でしょう}か, {では|じゃ}ない{です|でしょう|のです|んです}か, という{こと|意味|理解}{ですか|でしょうか|でよ|でい|で合|であ}, どういう{意味|こと}, 違いは, よろしいでしょうか"
  asks_how:
    prior: 1.3
    en: >-
      {how|where|what|when|which|why} {do|can|should|would|could|shall|did|am|will} i, {how|where|what|when} {do|are|should} we {submit|find|get|know|supposed|calculate|use|upload}, {can|should|do|may|must|will|am|could} i, {do|are|should|can|will} we {need|have to|supposed|allowed|expected|required|use|submit|get|be able},
      is there {a|any|some|another} way, is it possible, how come, {how|where|why} {did|does|do} {he|she|you|u|we|they|the|that|this|it} {get|got|come|go|become|know|use|find|choose|take}, {what's|what is} the difference, {when|where} {will|is|are|can}, why {is|are|isn't|does|doesn't|did|can't|do we|not}
    zh: 为什么, 为啥, 为何, 怎么, 如何, 怎样, 在哪, 哪里, 什么时候, 能不能, 可不可以, 要不要, 需不需要, 咋
    ja: なぜ, どうして, なんで, どうやって, どのように, どこ{で|に|から}, いつ{まで|頃|ごろ}, {ば|たら}{いい|よい|良い}
  inversion:
    prior: 0.8
    en: >-
      {how|why|where|what|which|when} {do|does|did|is|are|was|were|can|could|would|should|will|isn't|doesn't|don't|didn't},
      {isn't|aren't|doesn't|wouldn't|won't|didn't|is|are|does|did|can|could|would|should|will|shall} {it|this|that|there|he|she|we|they}
  question_particle:
    prior: 1.4
    zh: 吗, 呢
    ja: ですか, のですか, ますか, でしょうか, のでしょうか, ませんか, ましたか, のかな, んだろう, のか, っけ
  not_a_particle: {prior: 0, ja: "ですから, のですから, のです, ますから, ましたから"}
  mistake:
    prior: 0.9
    en: typo, mistake, wrong, incorrect, misprint, erratum, should be, should have been, should read, supposed to, instead of, he meant, she meant, you meant, he forgot, she forgot, you forgot, i thought, shouldn't, ought to be, he means, she means, correction, mislabeled, mislabelled, backwards, mixed up, {there is|there's} {a|an} {error|mistake|typo}
    zh: 写错, 讲错, 算错, 错了, 有误, 笔误, 应该是, 不对, 而不是, 漏了, 少了
    ja: 間違い, 間違って, 誤り, 誤植, ミス, のはず, ではなく, 抜けて
  tried:
    prior: 0.8
    en: "{i|i've|i have|have|already|i've been|i have been|i keep|i'm|i am} {tried|trying}, tried, when i {try|click|run|open|type|enter|submit|press|go to}, every time i, it says, i get, i got, i keep, my {answer|code|result|output|submission|score|grade|account|computer}, {several|multiple|many} times"
    zh: 试了, 试过, 尝试了, 我算, 提示, 显示, 好几次, 我的{代码|答案|作业|成绩|结果}
    ja: 試し, やってみ, 何度, と表示, てみたのですが, てみましたが
  still: {prior: 0.4, en: "still, yet, anywhere, neither, either", zh: "还是, 仍然, 一直, 总是, 还没, 依然", ja: "まだ, ずっと, いまだに, どうしても"}
  coursework:
    prior: 0.5
    en: quiz, quizzes, assignment, homework, hw, exam, midterm, deadline, due, grade, grades, graded, grading, grader, autograder, score, credit, points, marks, certificate, statement of accomplishment, submit, submitted, submission, attempt, attempts, extension, peer review, peer assessment, peer evaluation, rubric, syllabus, problem set, pset, exercise, question 0, q0, problem 0, answer key, correct answer, enrolled, enroll, refund, fee, paid, verified, gradebook, word {limit|count}, pass, passing, feedback, reviewer, reviewers, evaluation, evaluations, requirement, required, plagiarism
    zh: 作业, 测验, 考试, 截止, 成绩, 分数, 证书, 提交, 互评, 学分, 期末, 答案, 第0题, 这道题, 这题, 习题
    ja: 課題, レポート, テスト, 試験, 締切, 締め切り, 期限, 成績, 採点, 修了証, 提出, 単位, 問0, 解答, 演習
  tool:
    prior: 0.3
    en: link, links, browser, chrome, firefox, safari, download, upload, file, files, pdf, slides, subtitles, captions, transcript, audio, button, page, website, app, ipad, mac, windows, install, login, password, server, screen, click, clicked, email, version, software
    zh: 链接, 浏览器, 下载, 文件, 课件, 字幕, 页面, 网页, 按钮, 安装, 密码, 系统, 软件
    ja: リンク, ブラウザ, ダウンロード, ファイル, 資料, 字幕, 画面, ボタン, パスワード, 音声, ページ
  technical:
    prior: 0.3
    en: equation, formula, proof, theorem, definition, derivative, integral, function, variable, value, values, term, step, sign, negative, positive, zero, equal, equals, matrix, vector, column, row, calculate, calculation, compute, divide, multiply, minus, squared, constant, axis, graph, figure, table, slide, denominator, coefficient, probability, solution, assume, defined, =, +, ^, *, x, y, n, dx, dt, pi, theta, lambda, sigma, epsilon, delta, sin, cos, tan, log, ln, sqrt, root, square, limit, limits, sum, series, infinity, infinite, converge, continuous, slope, tangent, curve, angle, triangle, radius, plane, dimension, space, subspace, basis, rank, determinant, eigenvalue, eigenvector, inverse, transpose, linear, matrices, vectors, columns, rows, factor, fraction, exponent, polynomial, integer, numerator, subtract, divided, cancel, substitute, derive, derived, derivation, prove, notation, symbol, condition, inequality, interval, variance, deviation, distribution, median, sample, hypothesis, regression, correlation, independent, random, estimate, parameter, force, velocity, acceleration, mass, momentum, voltage, pressure, frequency, electron, molecule, atom, reaction, enzyme, protein, gene, cell, concentration, equilibrium, marginal, elasticity, ratio, rate, units, algorithm, loop, array, string, input, output, method, syntax, code, verb, tense, clause, diagram, pivot, orthogonal, diagonal, symmetric, singular, scalar, coordinate, gradient, differential, differentiate, integrate, exponential, logarithm, quadratic, numerical, component, element, entry, product, multiplication, subset, union, finite, bounded, unique, arbitrary, assumption, implies, lemma, axiom, case, outcome, event, conditional, expected value, average, confidence interval, p value, odds, bias, residual, outlier, dose, diagnosis, symptom, density, volume, area, length, degree, magnitude, direction, formulae, rule, result, /, <, >, _, |, b, c, f, k, m, p, r, t, v, z
    zh: 公式, 方程, 证明, 定理, 定义, 函数, 变量, 推导, 这一步, 矩阵, 等于, 计算, 符号, 积分
    ja: 公式, 証明, 定理, 定義, 関数, 変数, 導出, 変形, 行列, 計算, 符号, 積分, 式
  number: {prior: 0.3, en: "0"}
  timestamp: {prior: 0.6, en: "0:0, 0:0:0, at 0:0, at minute, around 0:0", zh: 0分0秒}
  place: {prior: 0.4, en: "page 0, slide 0, line 0, lecture 0, week 0, here, this part, that part, last step", zh: "这里, 这个地方, 第0页", ja: "ここ, この部分, 0ページ, のところ"}
  staff: {prior: 0.3, en: "staff, ta, tas, instructor, moderator, admin, sir, dear, course team, support team", zh: "老师, 助教", ja: "先生, 事務局, 運営"}
  apology: {prior: 0.3, en: "sorry, apologies, excuse me, forgive", zh: "不好意思, 抱歉, 打扰", ja: "申し訳, 恐れ入り, 恐縮, 初歩的"}
  distress: {prior: 0.7, en: "😕, 🤔, 😭, 😩, 😫, 😵, 😖, 😰, 😢, 🆘, :(, :-(, huh, wait, ugh", zh: 呜呜}

  wish:
    prior: 0.6
    en: "it would {help|be helpful|be useful|be nice|be great|be good}, would {help|be helpful}, i wish {there|we|i could|he had|she had|they}, i was {expecting|hoping}, {i|we} need"
    zh: 希望能, 希望老师, 希望可以
    ja: "{もらえる|いただける|頂ける}と, と助かり"
  course:
    prior: 0.1
    en: "{this|the} {course|class|lecture|video|videos|lectures|module|unit|lesson|forum|reading|readings|textbook|instructions|question|answer|example|project|essay|test}"
    zh: 课程, 视频, 这门课, 教材, 讲义, 题目, 例题
    ja: 講義, 講座, 動画, 授業, 教科書, スライド, 例題

  small_talk:
    prior: -1.0
    en: chalk, blackboard, blackboards, shirt, hair, accent, voice, handwriting, camera, cameraman, guy, dude, bro, dislike, disliked, dislikes, youtube, subscribe, tuition, joke, jokes, laugh, laughing, funny, cute, looks like, sounds like, how old, my {teacher|professor|prof|lecturer|university|school|college}
    zh: 粉笔, 可爱, 帅, 口音, 弹幕, 我们老师, 三连
    ja: チョーク, 板書, かわいい, 声が, うちの{先生|教授|大学}
  asks_back:
    prior: -1.2
    en: "{are|were} you {sure|using}, {did|have|do} you {remember|check|checked|see|consider|considered|save|believe|think}, what have you, what {made|makes} you, why not try, does {that|this} {help|make sense|answer}, {which|what} {browser|version} are you"
    zh: 你试过, 你是不是, 你有没有, 你确定
    ja: てみましたか, 試されましたか
  asks_opinion:
    prior: -1.2
    en: "what do {you|you all|others|you guys|y'all} think, {what|how} about {you|yourself}, do you agree, {have|did} you ever, how about that, your {thoughts|opinion|favorite|favourite|experience|views}, {who's|who is|who else is|anyone|anyone else|anybody} {watching|here|from|excited|with me|interested}, how {are you|is everyone}, don't you think"
    zh: 大家{觉得|怎么看|认为}, 你{们|}{觉得|怎么看|认为}, 你们呢, 有一起
    ja: "{皆|みな}さんは, どう思い, いかがでしょう, いかがですか"
  rhetorical:
    prior: -1.2
    en: "who {knew|would have|needs|cares|doesn't|wouldn't|could|are we}, isn't {it|that} {amazing|great|funny|ironic|wonderful|interesting|beautiful|cool}, how {cool|amazing|great|awesome} is, after all, what if, what a, why {can't|couldn't|isn't|aren't|didn't|don't} {my|all|every|our}, where {were you|was this|have you been}, ask {myself|ourselves|yourself|themselves|them|students}, {the|begs the|raises the} question {is|of|}, can you imagine, {can't|cannot|couldn't} {wait|believe|agree|thank|stop|help|imagine|recommend|resist}"
    zh: 难道, 何尝, 谁说, 谁能想到, 谁不, 岂不, 试想, 试问, 何必, 怎么这么, 怎么能, 不禁
    ja: ではないだろうか, のではないでしょうか, だろうか, なんて, 誰が
  solved:
    prior: -2.2
    en: "never mind, nevermind, nvm, {i|i've|finally} {figured|worked|sorted} {it|this|that|} out, figured it out, {got it|it works|works|working|it's working|makes sense|i understand|i get it|i see it|fixed|clear} now, now {i understand|i get|i see|it works|it makes}, {problem|issue|is|now} {solved|resolved|fixed}, solved it, fixed it, found it, {that|it|this} {worked|helped|helps|fixed|did the trick|clears|cleared}, {made|make|makes} {it|things|everything} {click|clear|clearer}, looked it up, finally {understand|get|got|makes|clicked}, turns out, turned out, my {bad|mistake}, {worked|works} {fine|} for me, no {problem|problems|issues|trouble|worries}"
    zh: 解决了, 已解决, 懂了, 明白了, 搞定, 可以了, 好了, 找到了, 原来是, 原来如此, 恍然大悟, 豁然开朗, 茅塞顿开, 终于, 没问题
    ja: 解決しました, 解決済, 自己解決, {わか|分か}りました, 理解{でき|出来}ました, できました, 納得しました, なるほど, スッキリ, すっきり, 腑に落ちました, やっと, ようやく, 直りました
  thanks: {prior: 0, en: "thanks, thank you, thank u, thx, cheers, regards", zh: "谢谢, 感谢, 多谢", ja: "ありがとう, 感謝", other: "gracias, obrigado, obrigada, merci, danke, grazie, спасибо"}
  thanks_for: {prior: -1.1, en: "{thanks|thank you} {so much|a lot|all|much|} for, god bless, congratulations, congrats, well done, good job, great job, good luck", zh: "感谢分享, 谢谢分享, 辛苦了, 加油", ja: "ありがとうございました, お疲れ, 助かりました"}
  praise:
    prior: -0.8
    en: great, amazing, awesome, excellent, wonderful, fantastic, brilliant, beautiful, best, love, loved, enjoy, enjoyed, enjoying, interesting, fascinating, inspiring, helpful, useful, nice, cool, fun, legend, genius, wow, glad, happy, excited, favorite, favourite, liked, i like, perfect, 👍, ❤, 🙌, 👏, 😍, 🔥, 🎉
    zh: 太好了, 很好, 真好, 太棒, 很棒, 精彩, 喜欢, 有趣, 有意思, 受益匪浅, 收获, 厉害, 赞, 清晰, 通俗易懂
    ja: "{わか|分か}りやす, 面白, おもしろ, 素晴らし, 楽し, 勉強になり, 参考になり, 興味深, 最高, すごい, 感動, 好き"
  laughter: {prior: -0.8, en: "lol, lmao, haha, hahaha, xd, 😂, 🤣, 💀", zh: "哈哈, 笑死", ja: "笑, www, 草"}
  introduction:
    prior: -1.2
    en: my name is, i'm from, i am from, i live in, {i work|i am working|i'm working} {as|in|at|for}, i teach, {look|looking} forward, nice to meet, greetings from, hope to learn, years old, {taking|joined|took} this {course|class} {to|because}, my background
    zh: 我叫, 我来自, 我是一名, 很高兴, 期待, 打卡, 报到
    ja: と申します, はじめまして, 初めまして, 楽しみ, 出身, 受講しました
  advice:
    prior: -1.3
    en: "hope {this|that|it} helps, you {can|could|should|need to|have to|might|may|must|will need|want to|will find|will see|are right}, try {using|to use|a different|this|clearing|the}, make sure, have you tried, did you try, {i|i'd|i would} {suggest|recommend}, here is {a|an|the link|how}, here's {a|an|how}, check out, the {trick|reason|key|idea} is, {that's|that is|this is|it's|it is} {because|why}, think of, note that, remember, keep in mind, in other words, for {those|anyone} {who|wondering|confused|having|stuck|struggling|interested}, in case anyone, if {you|anyone}, fyi"
    zh: 你可以, 建议, 试试, 试一下, 希望{对你|能帮|有帮}, 是因为, 供参考, 记得, 注意, 也就是说, 分享
    ja: てみてください, てみては, といいですよ, 参考まで, 参考になれば, おすすめ, からです, ためです, つまり, 共有します
  announcement:
    prior: -1.4
    en: welcome, reminder, we {have|will|are pleased|apologize|apologise|hope you|encourage}, we've, {has|have} been {posted|fixed|extended|updated|released|corrected|uploaded}, {is|are} now {available|open|live|up}, feel free, let us know, don't {hesitate|forget|worry}, please {note|remember|share|read|post your|make sure|be|use|join}, happy to help, if you have {any|} questions, dear {students|learners}, office hours
    zh: 请大家, 请同学们, 各位同学, 同学们, 通知, 欢迎, 已发布, 已修复, 已更新, 如有{问题|疑问}, 提醒
    ja: お知らせ, 公開しました, 修正しました, 受講生の, ご注意, ご了承, 遠慮なく, 気軽に, ようこそ
  opinion:
    prior: -0.7
    en: i agree, agree, agreed, i believe, in my {opinion|view|experience|country|class|classroom}, i feel {that|like}, i think, good point, reminds me, i {learned|learnt|realized|realised|plan}, important, for example, for instance, personally, i will, i'll
    zh: 我认为, 我觉得, 同意, 赞同, 在我看来, 学到, 体会, 重要, 例如, 让我想, 启发
    ja: と思います, と考えます, と感じ, と思いました, 同感, 賛成, 学びました, 大切, 重要, 印象
  past: {prior: -0.5, en: "used to, had to, at first, years ago, back then, when i was, initially, originally, as a child, never understood, until now, in the past", zh: "以前, 一开始, 当时, 曾经, 小时候, 之前一直", ja: "最初は, 以前は, 昔, 当時, 今まで"}
  society: {prior: -0.4, en: "people, society, world, life, children, kids, students, human, humans, government, culture, community, women, men, family, country, patients, teachers", zh: "人们, 社会, 世界, 人生, 生活, 孩子, 人类, 国家", ja: "人々, 人間, 子ども, 子供, 生徒, 私たち"}

  # Grammar words, which matter for the company that they keep.
  i: {prior: 0.1, en: "i, i'm, i've, me, my", zh: 我, ja: "私, 僕, 自分"}
  you: {prior: -0.1, en: "you, your, u, you're", zh: "你, 您", ja: あなた}
  we: {prior: 0, en: "we, our, us", zh: 我们}
  they: {prior: -0.1, en: "they, their, them", zh: 他们, ja: 彼ら}
  he: {prior: 0, en: "he, she, his, her, professor, prof", zh: "他, 她"}
  not: {prior: 0.2, en: "not, no, don't, doesn't, didn't, isn't, aren't, won't, wasn't, haven't, hasn't, nothing, never", zh: "不, 没, 没有", ja: "ない, ません"}
  but: {prior: 0.3, en: "but, however, though, although, whereas", zh: "但, 但是, 可是, 却, 不过, 明明", ja: "ですが, のですが, ますが, ましたが, けど, のに, しかし, でも"}
  if: {prior: 0, en: "if, whether, unless", zh: 如果, ja: "もし, 場合"}
  or: {prior: 0.1, en: or, zh: 或者, ja: それとも}
  because: {prior: -0.1, en: "because, therefore, thus, hence", zh: "因为, 所以, 因此", ja: ので}
  why: {prior: 0.3, en: why}
  how: {prior: 0.1, en: how}
  what: {prior: 0.1, en: "what, what's, which, where, when, who", zh: "什么, 哪, 啥, 多少", ja: "何, どの, どれ, どちら"}
  auxiliary: {prior: 0, en: "is, are, do, does, did, can, could, will, would, should, has"}
  was: {prior: -0.1, en: "was, were, had"}
