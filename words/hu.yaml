# Hungarian for a stand's visitors. It is model-translated, and no native speaker has checked it.
# docs/files.md says how to correct a phrase, or to make another language from a copy of this file.
version: 1
language: hu
alphabet: AÁBCDEÉFGHIÍJKLMNOÓÖŐPQRSTUÚÜŰVWXYZ
words:
  # The demo
  Come and play: Gyere játszani!
  Demo: Bemutató
  Move the stick to play: Mozdítsd meg a kart, és játssz!
  Press a button to play: Nyomj meg egy gombot, és játssz!
  Press Space to play: Nyomd meg a szóközt, és játssz!
  Wave over the sensor to play: Ints az érzékelő fölött, és játssz!
  Still there?: Itt vagy még?
  Touch any control to carry on.: Érints meg egy vezérlőt a folytatáshoz.
  Back in a moment: Mindjárt folytatjuk
  The rig is unplugged: A játékgép nincs csatlakoztatva
  Click this page to hear its sound.: Kattints az oldalra a hanghoz.

  # The menus
  Choose a game: Válassz játékot
  Paused: Szünet
  Resume: folytatás
  Hint: tipp
  Go to a cell that can be proved. The round is then practice.: Megmutat egy kikövetkeztethető mezőt. A kör ezután gyakorlásnak számít.
  New game: Új játék
  Play again: Újra
  Try again: Próbáld újra
  Menu: Menü
  Add my name: Beírom a nevem
  This score is among the best ten.: Ez az eredmény benne van a legjobb tízben.
  The game has an error: Hiba van a játékban
  Error: Hiba

  # A round and its score
  Score: Pontszám
  Legend: Jelmagyarázat
  Time: Idő
  Won: Győzelem
  Won!: Győzelem!
  You won!: Nyertél!
  Game over: Vége a játéknak
  Done: Kész
  Time is up: Lejárt az idő
  "{time} left": még {time}
  Your turn ends in {n} s: Még {n} másodperced van
  "{n} s": "{n} mp"
  "{n} of {all}": "{n} / {all}"
  Practice: Gyakorlás
  "{score} in practice": "{score}, gyakorlás"
  "Practice, with no high score: {reason}.": "Gyakorlás, nem kerül a ranglistára: {reason}."
  this board has been played before: ezt a pályát már játszották
  a hint was used: tippet kértél
  the odds were shown: látszottak az esélyek
  no control was touched: senki sem nyúlt a vezérlőkhöz
  High scores: Ranglista
  Today's best: A nap legjobbjai
  Best of all time: Minden idők legjobbjai
  Best today: Mai legjobbak
  Best ever: Rekordok
  None yet: Még nincs
  "{n}st today": ma {n}. hely
  "{n}nd today": ma {n}. hely
  "{n}rd today": ma {n}. hely
  "{n}th today": ma {n}. hely
  "{n}st of all time": összesítve {n}. hely
  "{n}nd of all time": összesítve {n}. hely
  "{n}rd of all time": összesítve {n}. hely
  "{n}th of all time": összesítve {n}. hely
  Name?: Név?
  Your name: A neved
  Enter your name, in up to three letters.: Add meg a neved, legfeljebb három betűvel.

  # The controls
  Choose: választás
  Select: indítás
  Choose a letter: Betű választása
  Go on: tovább
  Skip: kihagyás
  Move: mozgás
  Act: művelet
  Mark: jelölés
  Pause: szünet
  Show the digit: A szám megmutatása
  Stick: kar
  Stick up or down: Kar fel vagy le
  Stick right: Kar jobbra
  Arrow buttons: Iránygombok
  Arrow buttons up or down: Fel vagy le gomb
  Arrow buttons right: Jobbra gomb
  Press the button: Nyomd meg a gombot
  Press the button twice: Nyomd meg kétszer a gombot
  Hold the button: Tartsd nyomva a gombot
  Hold the button for {n} s: Tartsd nyomva a gombot {n} másodpercig
  Wave over the sensor: Ints az érzékelő fölött
  Hold your hand still: Tartsd ott a kezed
  Raise or lower your hand: Emeld vagy süllyeszd a kezed
  Arrows: Nyilak
  Space: Szóköz
  Escape: Esc
  A to Z: Betűk
  I and K: I és K
  hand: kéz
  button: gomb
  type: gépelés
  change: váltás
  play: játék
  odds: esélyek
  mute: némítás
  unmute: hang
  page: oldal
  quit: kilépés

  # Settings, where a stand offers a game twice
  "{first}, {rest}": "{first}, {rest}"
  standard: alap
  beginner: kezdő
  intermediate: haladó
  advanced: mester
  fit {size}: "{size}"
  width {n}: "szélesség: {n}"
  height {n}: "magasság: {n}"
  obstacles {n}: "{n} akadály"
  speed {n}: "sebesség: {n}"
  mines {n}: "{n} akna"
  points to win {n}: "{n} pontig"
  no guess: találgatás nélkül
  colours plain: egyszínű
  unique: egy megoldással

  # Dragon Warrior
  Dragon Warrior: Sárkányharcos
  Collect scrolls to grow, and do not hit anything.: Gyűjts tekercseket, hogy nőj, és ne ütközz semminek.
  Steer: Kormányzás
  Teng Leng waits at the entrance. Steer to ride in.: Teng Leng a bejáratnál vár. Kormányozz, és belovagol.
  Head and tail have swapped. Find the head.: A fej és a farok helyet cserélt. Keresd meg a fejet!
  Up is down, and left is right.: A fel most le, a bal most jobb.
  The dragon fills the arena.: A sárkány betölti az arénát.
  The dragon hit the wall.: A sárkány a falnak ütközött.
  The dragon hit an obstacle.: A sárkány akadálynak ütközött.
  The dragon bit itself.: A sárkány magába harapott.
  To grow: Még nő
  Speed: Sebesség
  "{n} cells/s": "{n} mező/mp"
  Next scroll: Következő tekercs
  No scroll: Nincs tekercs
  Obstacle: Akadály
  "{scroll}: {effect}": "{scroll}: {effect}"
  Wisdom: Bölcsesség
  Mirrors: Tükrök
  Reversal: Fordítás
  Greed: Mohóság
  Laziness: Lustaság
  Gluttony: Falánkság
  grow {n}: +{n} hossz
  controls swap: fordított irányok
  ends swap: fej és farok cserél
  faster: gyorsabb
  slower: lassabb

  # Minesweeper
  Minesweeper: Aknakereső
  Open every cell that has no mine.: Nyiss ki minden mezőt, ahol nincs akna.
  Choose a cell: Mező választása
  Open a cell: Mező kinyitása
  Flag a mine: Zászló az aknára
  "Open any cell: you will never have to guess.": "Nyiss ki egy mezőt: soha nem kell találgatnod."
  "Open any cell: the first is safe.": "Nyiss ki egy mezőt: az első biztonságos."
  Laying a board that needs no guess…: Készül a pálya…
  No flags are left, so at least one is wrong.: Elfogytak a zászlók, tehát legalább egy rossz helyen van.
  Every mine is found.: Minden akna megvan.
  That was a mine.: Ez akna volt.
  Flags left: Maradék zászló
  Safe left: Maradék üres mező
  Mine here: Akna esélye
  safe: biztonságos
  none near: "0 a közelben"
  "{n} near": "{n} a közelben"
  "4 or more": "4 vagy több"
  flag: zászló
  mine: akna
  cursor: kurzor

  # Mosaic
  Mosaic: Mozaik
  Mark mines so that each number counts those in its 3 × 3 block.: Jelöld az aknákat úgy, hogy minden szám a saját 3 × 3-as blokkjának aknáit mutassa.
  Mark it clear: Jelöld üresnek
  Mark a mine: Jelöld aknának
  Making a puzzle…: Készül a rejtvény…
  Every clue is met.: Minden szám teljesül.
  A clue counts the mines in its 3 × 3 block, itself included. Act for clear, mark for a mine.: A szám a 3 × 3-as blokk aknáit mutatja, a saját mezőjével együtt. Jelöld a mezőket üresnek vagy aknának.
  This {n} lacks {mines}, and has {cells}.: Ehhez a számhoz ({n}) még {mines} kell, és {cells} van körülötte.
  The {n} at {place} has {excess} too many.: A(z) {n} körül ({place}) {excess} a többlet.
  Clues 1-9 met: Teljesült számok
  Broken 0s: Hibás nullák
  Time bonus: Időbónusz
  row {row}, column {column}: "{row}. sor, {column}. oszlop"
  clear: üres
  lacks {n}: még {n}
  broken clue: hibás szám

  # Pong
  Pong: Pong
  Get the ball past the other bat.: Juttasd a labdát a másik ütő mögé.
  Move the left bat: Bal ütő
  Move the right bat: Jobb ütő
  Returns: Visszaütések
  High scores count the returns.: A ranglistán a visszaütések számítanak.
  The left bat wins!: A bal ütő nyert!
  The right bat wins!: A jobb ütő nyert!

  # Flight
  Flight: Repülés
  Fly through the gaps in the walls.: Repülj át a falak résein.
  Climb and dive: Emelkedés és süllyedés
  Climb or dive to take off.: Emelkedj vagy süllyedj a felszálláshoz.
  Fly through the gaps. A coin is worth 2 more.: Repülj át a réseken. Egy érme még 2 pontot ér.
  Lives: Életek
  Walls: Falak
  You passed every wall!: Minden falon átjutottál!
  The plane is down.: A repülő lezuhant.

  # The parts of a hint
  "{n} mine": "{n} akna"
  "{n} mines": "{n} akna"
  "{n} more mine": még {n} akna
  "{n} more mines": még {n} akna
  "{n} flagged mine": "{n} megjelölt akna"
  "{n} flagged mines": "{n} megjelölt akna"
  "{n} cell": "{n} mező"
  "{n} cells": "{n} mező"
  "{n} other cell": "{n} másik mező"
  "{n} other cells": "{n} másik mező"
  "{n} clear cell": "{n} üres mező"
  "{n} clear cells": "{n} üres mező"
  "{n} unmarked cell": "{n} jelöletlen mező"
  "{n} unmarked cells": "{n} jelöletlen mező"
  "{n} unshared cell": "{n} nem közös mező"
  "{n} unshared cells": "{n} nem közös mező"
  "{n} highlighted number": a kiemelt szám
  "{n} highlighted numbers": az összes kiemelt szám
  a mine: akna
  under 1%: "1% alatti"
  over 99%: "99% feletti"
  the {n} at {place}: a(z) {n} ({place})
  the {n} {place}: "{place} szám ({n})"
  above: a felső
  below: az alsó
  to the left: a bal oldali
  to the right: a jobb oldali
  above left: a bal felső
  above right: a jobb felső
  below left: a bal alsó
  below right: a jobb alsó
  "({n} up)": a(z) {n} mezővel feljebb lévő
  "({n} down)": a(z) {n} mezővel lejjebb lévő
  "({n} left)": a(z) {n} mezővel balra lévő
  "({n} right)": a(z) {n} mezővel jobbra lévő
  "({n} up, {m} left)": a(z) {n} mezővel feljebb, {m} mezővel balra lévő
  "({n} up, {m} right)": a(z) {n} mezővel feljebb, {m} mezővel jobbra lévő
  "({n} down, {m} left)": a(z) {n} mezővel lejjebb, {m} mezővel balra lévő
  "({n} down, {m} right)": a(z) {n} mezővel lejjebb, {m} mezővel jobbra lévő

  # Minesweeper's hints
  "This is a mine: {reason}. Flag it.": "Ez akna: {reason}. Tégy rá zászlót!"
  "This cell is safe: {reason}.": "Ez a mező biztonságos: {reason}."
  "This flag is wrong: {reason}.": "Ez a zászló rossz helyen van: {reason}."
  "{clue} touches no mine": "{clue} mellett nincs akna"
  "{clue} already touches {mines}": "{clue} mellett már van {mines}"
  "{clue} needs {mines}, and has just {cells} left": "{clue} mellé {mines} kell, és csak {cells} maradt"
  "{clue} needs {mines}. At most {n} can lie in the cells that it shares with {other}, and it has just {cells}": "{clue} mellé {mines} kell. Ebből legfeljebb {n} lehet azokon a mezőkön, amelyeket {other} is érint, és csak {cells} maradt"
  "{clue} needs {mines} in cells that it shares with {other}, which then has all its mines": "{clue} mellé {mines} kell azokon a mezőkön, amelyeket {other} is érint, így annak minden aknája megvan"
  "{clue} needs {mines}. It has just {cells}, so it takes {n} from the cells that it shares with {other}, which then has all its mines": "{clue} mellé {mines} kell. Csak {cells} maradt, ezért {n} azokon a mezőkön van, amelyeket {other} is érint, így annak minden aknája megvan"
  every mine on the board has a flag: minden aknán van zászló
  there are as many mines left as cells to hold them: annyi akna maradt, ahány mező
  with a mine here, there is no way to meet the {numbers}: ha itt akna van, nem teljesülhet {numbers}
  with no mine here, there is no way to meet the {numbers}: ha itt nincs akna, nem teljesülhet {numbers}
  "{reason} with the {mines} left": "{reason}, mivel {mines} maradt"
  "The next step needs a flag, and none is left. Take this one back: nothing proves it.": "A következő lépéshez zászló kell, de elfogyott. Vedd le ezt: semmi sem igazolja."
  The first cell is always safe, and this is the best place to start.: Az első mező mindig biztonságos, és itt a legjobb kezdeni.
  "No cell is surely safe. This is the best guess: its chance of a mine is {chance}.": "Egyik mező sem biztos. Ez a legjobb tipp: az akna esélye {chance}."
  This position is too tangled to work out the odds.: Ez az állás túl bonyolult az esélyek kiszámításához.
  Every safe cell is open.: Minden biztonságos mező nyitva van.

  # Mosaic's hints
  "This cell is {holds}: {reason}.": "Ez a mező {holds}: {reason}."
  "{clue} allows no mine": "{clue} körül nem lehet akna"
  "{clue} has all its mines": "{clue} minden aknája megvan"
  "{clue} lacks {mines} and has just {cells}": "{clue} köré még {mines} kell, és csak {cells} maradt"
  "{clue} must find {mines} in cells that it shares with {other}, which lacks no more than that": "{clue} köré {mines} kell azokon a mezőkön, amelyeket {other} is számol, és annak sem kell több"
  "{clue} lacks {mines}, {other} lets it have at most {n} in the cells that they share, and it has just {cells} left": "{clue} köré még {mines} kell, {other} legfeljebb {n} aknát enged a közös mezőkön, és csak {cells} maradt"
  "This mark is wrong: the cell is {holds} in every layout that fits the clues.": "Ez a jelölés hibás: a mező minden megoldásban {holds}."
  "No layout agrees with all your marks. Change this one: the cell is {holds} in a layout that fits the clues.": "Egyik megoldás sem egyezik minden jelöléseddel. Módosítsd ezt: a mező az egyik megoldásban {holds}."
  "This mark is wrong: the cell is {holds} in every layout that fits the clues. {symptom}": "Ez a jelölés hibás: a mező minden megoldásban {holds}. {symptom}"
  "No layout agrees with all your marks. Change this one: the cell is {holds} in a layout that fits the clues. {symptom}": "Egyik megoldás sem egyezik minden jelöléseddel. Módosítsd ezt: a mező az egyik megoldásban {holds}. {symptom}"
  This cell is {holds} in every layout that fits the clues and your marks.: Ez a mező {holds} minden megoldásban, amely egyezik a jelöléseiddel.
  Many layouts fit, with and without a mine here. Either mark can win.: Sok megoldás van, itt aknával és anélkül is. Bármelyik jelöléssel nyerhetsz.
  "Nothing can be proved: {all} layouts fit, {n} with a mine here. Either mark can win.": "Semmi sem bizonyítható: {all} megoldásból {n} esetén van itt akna. Bármelyik jelöléssel nyerhetsz."
  The search reached its work limit, so there is no hint.: A keresés túl sokáig tartana, ezért nincs tipp.
  The puzzle is still being made.: A rejtvény még készül.
