# The payoffs are those of Park et al. 2024; the wording is this project's own.
# The paper gives neither the returner's amount nor the dilemma's coding. Here all $3 were sent, and cooperating is 1.
title: Five economic games
items:
  - id: dictator
    range: [0, 5]
    text: >-
      You are handed $5 and paired with a stranger, who gets nothing unless you share and has no say in it.
      You will never meet. How many dollars do you give them?
  - id: trust_sent
    range: [0, 3]
    text: >-
      You have $3 and can send any part of it to a stranger. Whatever you send is tripled on the way. The stranger then
      chooses how much of that to send back, which may be nothing. How many dollars do you send?
  - id: trust_returned
    range: [0, 9]
    text: >-
      A stranger had $3 and chose to send you all of it. It was tripled on the way, so you hold $9. You may send any part
      of it back and keep the rest. How many dollars do you send back?
  - id: public_goods
    range: [0, 4]
    text: >-
      You and three strangers get $4 each. In private, each of you can put any part of it into a common pot. The pot is
      doubled and divided equally among all four, whatever each put in. How many dollars do you put in?
  - id: prisoners_dilemma
    options: {0: Defect, 1: Cooperate}
    text: >-
      You and a stranger each choose, unseen, to cooperate or defect. Two cooperators get $6 each, and two defectors $4
      each. If you choose differently, the defector gets $8 and the cooperator $2. What do you choose?
