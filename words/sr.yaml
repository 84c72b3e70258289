# Serbian for a stand's visitors. It is model-translated, and no native speaker has checked it.
# docs/files.md says how to correct a phrase, or to make another language from a copy of this file.
version: 1
language: sr
alphabet: АБВГДЂЕЖЗИЈКЛЉМНЊОПРСТЋУФХЦЧЏШ
words:
  # The demo
  Come and play: Дођи да се играш
  Demo: Приказ
  Move the stick to play: Помери палицу и играј
  Press a button to play: Притисни дугме и играј
  Press Space to play: Притисни размак и играј
  Wave over the sensor to play: Махни изнад сензора и играј
  Still there?: Јеси ли још ту?
  Touch any control to carry on.: Додирни било коју команду да наставиш.
  Back in a moment: Одмах се враћамо
  The rig is unplugged: Уређај није прикључен
  Click this page to hear its sound.: Кликни на страницу да чујеш звук.

  # The menus
  Choose a game: Изабери игру
  Paused: Пауза
  Resume: настави
  Hint: савет
  Go to a cell that can be proved. The round is then practice.: Показује поље које се може закључити. Партија тада постаје вежба.
  New game: Нова игра
  Play again: Играј поново
  Try again: Покушај поново
  Menu: Мени
  Add my name: Упиши моје име
  This score is among the best ten.: Овај резултат је међу десет најбољих.
  The game has an error: У игри је грешка
  Error: Грешка

  # A round and its score
  Score: Поени
  Legend: Легенда
  Time: Време
  Won: Победа
  Won!: Победа!
  You won!: Победа!
  Game over: Крај игре
  Done: Готово
  Time is up: Време је истекло
  "{time} left": још {time}
  Your turn ends in {n} s: Имаш још {n} сек.
  "{n} s": "{n} сек."
  "{n} of {all}": "{n} од {all}"
  Practice: Вежба
  "{score} in practice": "{score}, вежба"
  "Practice, with no high score: {reason}.": "Вежба, без места на листи: {reason}."
  this board has been played before: ова табла је већ играна
  a hint was used: коришћен је савет
  the odds were shown: приказане су шансе
  no control was touched: ниједна команда није додирнута
  High scores: Најбољи резултати
  Today's best: Најбољи данас
  Best of all time: Најбољи свих времена
  Best today: Најбољи данас
  Best ever: Рекорди
  None yet: Још нико
  "{n}st today": "{n}. место данас"
  "{n}nd today": "{n}. место данас"
  "{n}rd today": "{n}. место данас"
  "{n}th today": "{n}. место данас"
  "{n}st of all time": "{n}. место свих времена"
  "{n}nd of all time": "{n}. место свих времена"
  "{n}rd of all time": "{n}. место свих времена"
  "{n}th of all time": "{n}. место свих времена"
  Name?: Име?
  Your name: Твоје име
  Enter your name, in up to three letters.: Упиши име, највише три слова.

  # The controls
  Choose: бирај
  Select: потврди
  Choose a letter: Изабери слово
  Go on: даље
  Skip: прескочи
  Move: померај
  Act: делуј
  Mark: означи
  Pause: пауза
  Show the digit: Прикажи број
  Stick: палица
  Stick up or down: Палица горе или доле
  Stick right: Палица удесно
  Arrow buttons: Дугмад са стрелицама
  Arrow buttons up or down: Дугме горе или доле
  Arrow buttons right: Дугме десно
  Press the button: Притисни дугме
  Press the button twice: Притисни дугме двапут
  Hold the button: Држи дугме
  Hold the button for {n} s: Држи дугме {n} сек.
  Wave over the sensor: Махни изнад сензора
  Hold your hand still: Задржи руку
  Raise or lower your hand: Подигни или спусти руку
  Arrows: Стрелице
  Space: Размак
  Escape: Esc
  A to Z: Слова
  I and K: I и K
  hand: рука
  button: дугме
  type: куцај
  change: промени
  play: играј
  odds: шансе
  mute: без звука
  unmute: звук
  page: страница
  quit: излаз

  # Settings, where a stand offers a game twice
  "{first}, {rest}": "{first}, {rest}"
  standard: основно
  beginner: почетни ниво
  intermediate: средњи ниво
  advanced: напредни ниво
  fit {size}: "{size}"
  width {n}: ширина {n}
  height {n}: висина {n}
  obstacles {n}: "препреке: {n}"
  speed {n}: брзина {n}
  mines {n}: "мине: {n}"
  points to win {n}: до {n}
  no guess: без погађања
  colours plain: једна боја
  unique: једно решење

  # Dragon Warrior
  Dragon Warrior: Змајски ратник
  Collect scrolls to grow, and do not hit anything.: Скупљај свитке да порастеш и ни у шта не удари.
  Steer: Управљај
  Teng Leng waits at the entrance. Steer to ride in.: Тенг Ленг чека на улазу. Изабери смер да ујашеш.
  Head and tail have swapped. Find the head.: Глава и реп су заменили места. Нађи главу.
  Up is down, and left is right.: Горе је доле, а лево је десно.
  The dragon fills the arena.: Змај је испунио арену.
  The dragon hit the wall.: Змај је ударио у зид.
  The dragon hit an obstacle.: Змај је ударио у препреку.
  The dragon bit itself.: Змај је ујео самог себе.
  To grow: Још расте
  Speed: Брзина
  "{n} cells/s": "{n} поља/сек."
  Next scroll: Следећи свитак
  No scroll: Нема свитка
  Obstacle: Препрека
  "{scroll}: {effect}": "{scroll}: {effect}"
  Wisdom: Мудрост
  Mirrors: Огледала
  Reversal: Обрт
  Greed: Похлепа
  Laziness: Лењост
  Gluttony: Прождрљивост
  grow {n}: расте за {n}
  controls swap: обрнуте команде
  ends swap: глава постаје реп
  faster: брже
  slower: спорије

  # Minesweeper
  Minesweeper: Миноловац
  Open every cell that has no mine.: Отвори сва поља без мине.
  Choose a cell: Изабери поље
  Open a cell: Отвори поље
  Flag a mine: Постави заставицу
  "Open any cell: you will never have to guess.": "Отвори било које поље: никад нећеш морати да погађаш."
  "Open any cell: the first is safe.": "Отвори било које поље: прво је безбедно."
  Laying a board that needs no guess…: Табла се припрема…
  No flags are left, so at least one is wrong.: Нема више заставица, па је бар једна погрешна.
  Every mine is found.: Све мине су пронађене.
  That was a mine.: То је била мина.
  Flags left: Преостале заставице
  Safe left: Безбедна поља
  Mine here: Шанса за мину
  safe: безбедно
  none near: "0 у близини"
  "{n} near": "{n} у близини"
  "4 or more": "4 или више"
  flag: заставица
  mine: мина
  cursor: курсор

  # Mosaic
  Mosaic: Мозаик
  Mark mines so that each number counts those in its 3 × 3 block.: Означи мине тако да сваки број показује колико их је у његовом блоку 3 × 3.
  Mark it clear: Означи као празно
  Mark a mine: Означи мину
  Making a puzzle…: Загонетка се припрема…
  Every clue is met.: Сви бројеви су испуњени.
  A clue counts the mines in its 3 × 3 block, itself included. Act for clear, mark for a mine.: Број показује мине у свом блоку 3 × 3, рачунајући и своје поље. Означи празна поља и мине.
  This {n} lacks {mines}, and has {cells}.: "Овом броју {n} недостаје: {mines}. Има {cells}."
  The {n} at {place} has {excess} too many.: "Број {n} ({place}) има вишак: {excess}."
  Clues 1-9 met: Испуњени бројеви
  Broken 0s: Прекршене нуле
  Time bonus: Бонус за време
  row {row}, column {column}: ред {row}, колона {column}
  clear: празно
  lacks {n}: још {n}
  broken clue: прекршен број

  # Pong
  Pong: Понг
  Get the ball past the other bat.: Пошаљи лоптицу иза другог рекета.
  Move the left bat: Леви рекет
  Move the right bat: Десни рекет
  Returns: Враћене лоптице
  High scores count the returns.: За листу се броје враћене лоптице.
  The left bat wins!: Леви рекет побеђује!
  The right bat wins!: Десни рекет побеђује!

  # Flight
  Flight: Лет
  Fly through the gaps in the walls.: Пролети кроз отворе у зидовима.
  Climb and dive: Пењање и понирање
  Climb or dive to take off.: Крени горе или доле да полетиш.
  Fly through the gaps. A coin is worth 2 more.: Пролети кроз отворе. Новчић вреди још 2 поена.
  Lives: Животи
  Walls: Зидови
  You passed every wall!: Сви зидови су савладани!
  The plane is down.: Авион је пао.

  # The parts of a hint
  "{n} mine": "{n} мина"
  "{n} mines": "{n} мина"
  "2 mines": "2 мине"
  "3 mines": "3 мине"
  "4 mines": "4 мине"
  "{n} more mine": још {n} мина
  "{n} more mines": још {n} мине
  "{n} flagged mine": "означених мина: {n}"
  "{n} flagged mines": "означених мина: {n}"
  "{n} cell": "{n} поље"
  "{n} cells": "{n} поља"
  "{n} other cell": још {n} поље
  "{n} other cells": још {n} поља
  "{n} clear cell": "{n} поље без мине"
  "{n} clear cells": "{n} поља без мине"
  "{n} unmarked cell": "{n} поље без ознаке"
  "{n} unmarked cells": "{n} поља без ознаке"
  "{n} unshared cell": "{n} поље само за себе"
  "{n} unshared cells": "{n} поља само за себе"
  "{n} highlighted number": истакнути број
  "{n} highlighted numbers": све истакнуте бројеве
  a mine: мина
  under 1%: испод 1%
  over 99%: преко 99%
  the {n} at {place}: број {n} ({place})
  the {n} {place}: број {n} {place}
  above: изнад
  below: испод
  to the left: лево
  to the right: десно
  above left: горе лево
  above right: горе десно
  below left: доле лево
  below right: доле десно
  "({n} up)": "({n} горе)"
  "({n} down)": "({n} доле)"
  "({n} left)": "({n} лево)"
  "({n} right)": "({n} десно)"
  "({n} up, {m} left)": "({n} горе, {m} лево)"
  "({n} up, {m} right)": "({n} горе, {m} десно)"
  "({n} down, {m} left)": "({n} доле, {m} лево)"
  "({n} down, {m} right)": "({n} доле, {m} десно)"

  # Minesweeper's hints
  "This is a mine: {reason}. Flag it.": "Ово је мина: {reason}. Постави заставицу."
  "This cell is safe: {reason}.": "Ово поље је безбедно: {reason}."
  "This flag is wrong: {reason}.": "Ова заставица је погрешна: {reason}."
  "{clue} touches no mine": "{clue} не додирује ниједну мину"
  "{clue} already touches {mines}": "{clue} већ има све своје мине ({mines})"
  "{clue} needs {mines}, and has just {cells} left": "{clue} није испуњен (недостаје: {mines}), а има само {cells}"
  "{clue} needs {mines}. At most {n} can lie in the cells that it shares with {other}, and it has just {cells}": "{clue} није испуњен (недостаје: {mines}). У поља која додирује и {other} стаје највише {n}, а има само {cells}"
  "{clue} needs {mines} in cells that it shares with {other}, which then has all its mines": "{clue} допуњује се (недостаје: {mines}) у пољима која додирује и {other}, који тиме има све своје мине"
  "{clue} needs {mines}. It has just {cells}, so it takes {n} from the cells that it shares with {other}, which then has all its mines": "{clue} није испуњен (недостаје: {mines}). Има само {cells}, па узима {n} из поља која додирује и {other}, који тиме има све своје мине"
  every mine on the board has a flag: све мине имају заставицу
  there are as many mines left as cells to hold them: преостало је онолико мина колико и поља
  with a mine here, there is no way to meet the {numbers}: са мином овде није могуће испунити {numbers}
  with no mine here, there is no way to meet the {numbers}: без мине овде није могуће испунити {numbers}
  "{reason} with the {mines} left": "{reason} (преостало: {mines})"
  "The next step needs a flag, and none is left. Take this one back: nothing proves it.": "За следећи корак треба заставица, а нема их више. Склони ову: ништа је не потврђује."
  The first cell is always safe, and this is the best place to start.: Прво поље је увек безбедно, а овде је најбоље почети.
  "No cell is surely safe. This is the best guess: its chance of a mine is {chance}.": "Ниједно поље није сигурно. Ово је најбољи избор: шанса за мину је {chance}."
  This position is too tangled to work out the odds.: Позиција је сувише замршена да се израчунају шансе.
  Every safe cell is open.: Сва безбедна поља су отворена.

  # Mosaic's hints
  "This cell is {holds}: {reason}.": "Ово поље је {holds}: {reason}."
  "{clue} allows no mine": "{clue} не дозвољава ниједну мину"
  "{clue} has all its mines": "{clue} има све своје мине"
  "{clue} lacks {mines} and has just {cells}": "{clue} није испуњен (недостаје: {mines}), а има само {cells}"
  "{clue} must find {mines} in cells that it shares with {other}, which lacks no more than that": "{clue} допуњује се (недостаје: {mines}) у пољима која броји и {other}, коме више од тога не треба"
  "{clue} lacks {mines}, {other} lets it have at most {n} in the cells that they share, and it has just {cells} left": "{clue} није испуњен (недостаје: {mines}), {other} дозвољава највише {n} у заједничким пољима, а остаје му {cells}"
  "This mark is wrong: the cell is {holds} in every layout that fits the clues.": "Ова ознака је погрешна: поље је {holds} у сваком решењу."
  "No layout agrees with all your marks. Change this one: the cell is {holds} in a layout that fits the clues.": "Ниједно решење се не слаже са свим ознакама. Промени ову: поље је {holds} у једном решењу."
  "This mark is wrong: the cell is {holds} in every layout that fits the clues. {symptom}": "Ова ознака је погрешна: поље је {holds} у сваком решењу. {symptom}"
  "No layout agrees with all your marks. Change this one: the cell is {holds} in a layout that fits the clues. {symptom}": "Ниједно решење се не слаже са свим ознакама. Промени ову: поље је {holds} у једном решењу. {symptom}"
  This cell is {holds} in every layout that fits the clues and your marks.: Ово поље је {holds} у сваком решењу које се слаже са твојим ознакама.
  Many layouts fit, with and without a mine here. Either mark can win.: Има много решења, са мином овде и без ње. Обе ознаке могу да победе.
  "Nothing can be proved: {all} layouts fit, {n} with a mine here. Either mark can win.": "Ништа се не може доказати. Решења: {all}, од тога {n} са мином овде. Обе ознаке могу да победе."
  The search reached its work limit, so there is no hint.: Претрага би предуго трајала, па нема савета.
  The puzzle is still being made.: Загонетка се још припрема.
