# Romanian for a stand's visitors. It is model-translated, and no native speaker has checked it.
# docs/files.md says how to correct a phrase, or to make another language from a copy of this file.
version: 1
language: ro
alphabet: AĂÂBCDEFGHIÎJKLMNOPQRSȘTȚUVWXYZ
words:
  # The demo
  Come and play: Vino să te joci
  Demo: Demonstrație
  Move the stick to play: Mișcă maneta ca să joci
  Press a button to play: Apasă un buton ca să joci
  Press Space to play: Apasă Spațiu ca să joci
  Wave over the sensor to play: Treci mâna peste senzor ca să joci
  Still there?: Mai ești aici?
  Touch any control to carry on.: Atinge orice comandă ca să continui.
  Back in a moment: Revenim imediat
  The rig is unplugged: Aparatul este deconectat
  Click this page to hear its sound.: Dă clic pe pagină ca să auzi sunetul.

  # The menus
  Choose a game: Alege un joc
  Paused: Pauză
  Resume: continuă
  Hint: indiciu
  Go to a cell that can be proved. The round is then practice.: Arată o căsuță care se poate deduce. Runda devine antrenament.
  New game: Joc nou
  Play again: Joacă din nou
  Try again: Încearcă din nou
  Menu: Meniu
  Add my name: Adaugă numele meu
  This score is among the best ten.: Scorul este printre primele zece.
  The game has an error: Jocul are o eroare
  Error: Eroare

  # A round and its score
  Score: Scor
  Legend: Legendă
  Time: Timp
  Won: Victorie
  Won!: Victorie!
  You won!: Ai câștigat!
  Game over: Sfârșitul jocului
  Done: Gata
  Time is up: Timpul a expirat
  "{time} left": încă {time}
  Your turn ends in {n} s: Rândul tău se încheie în {n} s
  "{n} s": "{n} s"
  "{n} of {all}": "{n} din {all}"
  Practice: Antrenament
  "{score} in practice": "{score}, antrenament"
  "Practice, with no high score: {reason}.": "Antrenament, fără loc în clasament: {reason}."
  this board has been played before: această tablă a mai fost jucată
  a hint was used: ai cerut un indiciu
  the odds were shown: au fost afișate șansele
  no control was touched: nu a fost atinsă nicio comandă
  High scores: Clasament
  Today's best: Cei mai buni de azi
  Best of all time: Cei mai buni din toate timpurile
  Best today: Topul zilei
  Best ever: Recorduri
  None yet: Încă nimeni
  "{n}st today": locul {n} azi
  "{n}nd today": locul {n} azi
  "{n}rd today": locul {n} azi
  "{n}th today": locul {n} azi
  "{n}st of all time": locul {n} din toate timpurile
  "{n}nd of all time": locul {n} din toate timpurile
  "{n}rd of all time": locul {n} din toate timpurile
  "{n}th of all time": locul {n} din toate timpurile
  Name?: Nume?
  Your name: Numele tău
  Enter your name, in up to three letters.: Scrie-ți numele, din cel mult trei litere.

  # The controls
  Choose: alege
  Select: confirmă
  Choose a letter: Alege o literă
  Go on: mai departe
  Skip: sari peste
  Move: mișcă
  Act: acționează
  Mark: marchează
  Pause: pauză
  Show the digit: Arată cifra
  Stick: manetă
  Stick up or down: Maneta în sus sau în jos
  Stick right: Maneta la dreapta
  Arrow buttons: Butoanele cu săgeți
  Arrow buttons up or down: Butonul sus sau jos
  Arrow buttons right: Butonul dreapta
  Press the button: Apasă butonul
  Press the button twice: Apasă butonul de două ori
  Hold the button: Ține butonul apăsat
  Hold the button for {n} s: Ține butonul apăsat {n} s
  Wave over the sensor: Treci mâna peste senzor
  Hold your hand still: Ține mâna nemișcată
  Raise or lower your hand: Ridică sau coboară mâna
  Arrows: Săgeți
  Space: Spațiu
  Escape: Esc
  A to Z: Litere
  I and K: I și K
  hand: mână
  button: buton
  type: scrie
  change: schimbă
  play: joacă
  odds: șanse
  mute: fără sunet
  unmute: cu sunet
  page: pagină
  quit: ieșire

  # Settings, where a stand offers a game twice
  "{first}, {rest}": "{first}, {rest}"
  standard: standard
  beginner: începător
  intermediate: mediu
  advanced: avansat
  fit {size}: "{size}"
  width {n}: lățime {n}
  height {n}: înălțime {n}
  obstacles {n}: "obstacole: {n}"
  speed {n}: viteză {n}
  mines {n}: "mine: {n}"
  points to win {n}: până la {n}
  no guess: fără ghicit
  colours plain: o singură culoare
  unique: cu soluție unică

  # Dragon Warrior
  Dragon Warrior: Războinicul Dragon
  Collect scrolls to grow, and do not hit anything.: Adună pergamente ca să crești și nu te lovi de nimic.
  Steer: Condu
  Teng Leng waits at the entrance. Steer to ride in.: Teng Leng așteaptă la intrare. Alege o direcție ca să intri.
  Head and tail have swapped. Find the head.: Capul și coada s-au inversat. Găsește capul.
  Up is down, and left is right.: Sus e jos, iar stânga e dreapta.
  The dragon fills the arena.: Dragonul umple arena.
  The dragon hit the wall.: Dragonul s-a lovit de zid.
  The dragon hit an obstacle.: Dragonul s-a lovit de un obstacol.
  The dragon bit itself.: Dragonul s-a mușcat singur.
  To grow: De crescut
  Speed: Viteză
  "{n} cells/s": "{n} căsuțe/s"
  Next scroll: Următorul pergament
  No scroll: Niciun pergament
  Obstacle: Obstacol
  "{scroll}: {effect}": "{scroll}: {effect}"
  Wisdom: Înțelepciune
  Mirrors: Oglinzi
  Reversal: Inversare
  Greed: Lăcomie
  Laziness: Lene
  Gluttony: Îmbuibare
  grow {n}: crești cu {n}
  controls swap: comenzi inversate
  ends swap: capete inversate
  faster: mai repede
  slower: mai încet

  # Minesweeper
  Minesweeper: Căutătorul de mine
  Open every cell that has no mine.: Deschide toate căsuțele fără mină.
  Choose a cell: Alege o căsuță
  Open a cell: Deschide o căsuță
  Flag a mine: Pune un steag
  "Open any cell: you will never have to guess.": "Deschide orice căsuță: nu va trebui să ghicești."
  "Open any cell: the first is safe.": "Deschide orice căsuță: prima este sigură."
  Laying a board that needs no guess…: Se pregătește tabla…
  No flags are left, so at least one is wrong.: Nu mai ai steaguri, deci cel puțin unul este greșit.
  Every mine is found.: Toate minele au fost găsite.
  That was a mine.: Aceea era o mină.
  Flags left: Steaguri rămase
  Safe left: Căsuțe sigure
  Mine here: Șansa unei mine
  safe: sigur
  none near: "0 în jur"
  "{n} near": "{n} în jur"
  "4 or more": "4 sau peste"
  flag: steag
  mine: mină
  cursor: cursor

  # Mosaic
  Mosaic: Mozaic
  Mark mines so that each number counts those in its 3 × 3 block.: Marchează minele astfel încât fiecare cifră să le numere pe cele din blocul ei de 3 × 3.
  Mark it clear: Marchează liber
  Mark a mine: Marchează o mină
  Making a puzzle…: Se pregătește jocul…
  Every clue is met.: Toate cifrele sunt îndeplinite.
  A clue counts the mines in its 3 × 3 block, itself included. Act for clear, mark for a mine.: O cifră numără minele din blocul ei de 3 × 3, inclusiv căsuța ei. Marchează căsuțele libere și minele.
  This {n} lacks {mines}, and has {cells}.: Acest {n} mai cere {mines} și are {cells}.
  The {n} at {place} has {excess} too many.: Cifra {n} ({place}) are {excess} în plus.
  Clues 1-9 met: Cifre îndeplinite
  Broken 0s: Zerouri încălcate
  Time bonus: Bonus de timp
  row {row}, column {column}: rândul {row}, coloana {column}
  clear: liberă
  lacks {n}: mai cere {n}
  broken clue: cifră încălcată

  # Pong
  Pong: Pong
  Get the ball past the other bat.: Trimite mingea dincolo de cealaltă paletă.
  Move the left bat: Paleta din stânga
  Move the right bat: Paleta din dreapta
  Returns: Mingi întoarse
  High scores count the returns.: În clasament contează mingile întoarse.
  The left bat wins!: Paleta din stânga câștigă!
  The right bat wins!: Paleta din dreapta câștigă!

  # Flight
  Flight: Zbor
  Fly through the gaps in the walls.: Zboară prin golurile din ziduri.
  Climb and dive: Urcă și coboară
  Climb or dive to take off.: Urcă sau coboară ca să decolezi.
  Fly through the gaps. A coin is worth 2 more.: Zboară prin goluri. O monedă aduce încă 2 puncte.
  Lives: Vieți
  Walls: Ziduri
  You passed every wall!: Ai trecut de toate zidurile!
  The plane is down.: Avionul s-a prăbușit.

  # The parts of a hint
  "{n} mine": "{n} mină"
  "{n} mines": "{n} mine"
  "{n} more mine": încă {n} mină
  "{n} more mines": încă {n} mine
  "{n} flagged mine": "{n} mină cu steag"
  "{n} flagged mines": "{n} mine cu steag"
  "{n} cell": "{n} căsuță"
  "{n} cells": "{n} căsuțe"
  "{n} other cell": "{n} altă căsuță"
  "{n} other cells": alte {n} căsuțe
  "{n} clear cell": "{n} căsuță liberă"
  "{n} clear cells": "{n} căsuțe libere"
  "{n} unmarked cell": "{n} căsuță nemarcată"
  "{n} unmarked cells": "{n} căsuțe nemarcate"
  "{n} unshared cell": "{n} căsuță proprie"
  "{n} unshared cells": "{n} căsuțe proprii"
  "{n} highlighted number": cifra evidențiată
  "{n} highlighted numbers": toate cifrele evidențiate
  a mine: minată
  under 1%: sub 1%
  over 99%: peste 99%
  the {n} at {place}: cifra {n} ({place})
  the {n} {place}: cifra {n} {place}
  above: de deasupra
  below: de dedesubt
  to the left: din stânga
  to the right: din dreapta
  above left: din stânga sus
  above right: din dreapta sus
  below left: din stânga jos
  below right: din dreapta jos
  "({n} up)": "({n} în sus)"
  "({n} down)": "({n} în jos)"
  "({n} left)": "({n} la stânga)"
  "({n} right)": "({n} la dreapta)"
  "({n} up, {m} left)": "({n} în sus, {m} la stânga)"
  "({n} up, {m} right)": "({n} în sus, {m} la dreapta)"
  "({n} down, {m} left)": "({n} în jos, {m} la stânga)"
  "({n} down, {m} right)": "({n} în jos, {m} la dreapta)"

  # Minesweeper's hints
  "This is a mine: {reason}. Flag it.": "Aici este o mină: {reason}. Pune un steag."
  "This cell is safe: {reason}.": "Căsuța este sigură: {reason}."
  "This flag is wrong: {reason}.": "Steagul este greșit: {reason}."
  "{clue} touches no mine": "{clue} nu atinge nicio mină"
  "{clue} already touches {mines}": "{clue} atinge deja {mines}"
  "{clue} needs {mines}, and has just {cells} left": "{clue} cere {mines} și mai are doar {cells}"
  "{clue} needs {mines}. At most {n} can lie in the cells that it shares with {other}, and it has just {cells}": "{clue} cere {mines}. În căsuțele comune cu {other} încap cel mult {n}, iar în rest are doar {cells}"
  "{clue} needs {mines} in cells that it shares with {other}, which then has all its mines": "{clue} cere {mines} în căsuțele comune cu {other}, care are astfel toate minele"
  "{clue} needs {mines}. It has just {cells}, so it takes {n} from the cells that it shares with {other}, which then has all its mines": "{clue} cere {mines}. Are doar {cells}, deci ia {n} din căsuțele comune cu {other}, care are astfel toate minele"
  every mine on the board has a flag: toate minele au steag
  there are as many mines left as cells to hold them: au rămas tot atâtea mine câte căsuțe
  with a mine here, there is no way to meet the {numbers}: cu o mină aici, nu poți îndeplini {numbers}
  with no mine here, there is no way to meet the {numbers}: fără o mină aici, nu poți îndeplini {numbers}
  "{reason} with the {mines} left": "{reason}, mai fiind {mines}"
  "The next step needs a flag, and none is left. Take this one back: nothing proves it.": "Pasul următor cere un steag și nu mai ai niciunul. Ia-l pe acesta: nimic nu îl confirmă."
  The first cell is always safe, and this is the best place to start.: Prima căsuță este mereu sigură, iar aici e cel mai bine să începi.
  "No cell is surely safe. This is the best guess: its chance of a mine is {chance}.": "Nicio căsuță nu este sigură. Aceasta e cea mai bună alegere: șansa unei mine este {chance}."
  This position is too tangled to work out the odds.: Poziția este prea încâlcită pentru a calcula șansele.
  Every safe cell is open.: Toate căsuțele sigure sunt deschise.

  # Mosaic's hints
  "This cell is {holds}: {reason}.": "Căsuța este {holds}: {reason}."
  "{clue} allows no mine": "{clue} nu permite nicio mină"
  "{clue} has all its mines": "{clue} are toate minele"
  "{clue} lacks {mines} and has just {cells}": "{clue} mai cere {mines} și are doar {cells}"
  "{clue} must find {mines} in cells that it shares with {other}, which lacks no more than that": "{clue} cere {mines} în căsuțele comune cu {other}, care nu cere mai mult"
  "{clue} lacks {mines}, {other} lets it have at most {n} in the cells that they share, and it has just {cells} left": "{clue} mai cere {mines}, {other} permite cel mult {n} în căsuțele comune, iar în rest are doar {cells}"
  "This mark is wrong: the cell is {holds} in every layout that fits the clues.": "Marcajul este greșit: căsuța este {holds} în orice soluție."
  "No layout agrees with all your marks. Change this one: the cell is {holds} in a layout that fits the clues.": "Nicio soluție nu se potrivește cu toate marcajele. Schimbă-l pe acesta: căsuța este {holds} într-o soluție."
  "This mark is wrong: the cell is {holds} in every layout that fits the clues. {symptom}": "Marcajul este greșit: căsuța este {holds} în orice soluție. {symptom}"
  "No layout agrees with all your marks. Change this one: the cell is {holds} in a layout that fits the clues. {symptom}": "Nicio soluție nu se potrivește cu toate marcajele. Schimbă-l pe acesta: căsuța este {holds} într-o soluție. {symptom}"
  This cell is {holds} in every layout that fits the clues and your marks.: Căsuța este {holds} în orice soluție care se potrivește cu marcajele tale.
  Many layouts fit, with and without a mine here. Either mark can win.: Există multe soluții, cu și fără mină aici. Poți câștiga cu oricare marcaj.
  "Nothing can be proved: {all} layouts fit, {n} with a mine here. Either mark can win.": "Nu se poate deduce nimic. Soluții: {all}, dintre care {n} cu mină aici. Poți câștiga cu oricare marcaj."
  The search reached its work limit, so there is no hint.: Căutarea ar dura prea mult, așa că nu există indiciu.
  The puzzle is still being made.: Jocul încă se pregătește.
