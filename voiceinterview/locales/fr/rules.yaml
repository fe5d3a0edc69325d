# French, model-written. The keys are described in docs/languages.md.
voice: fr_FR-siwis-medium

words:
  # What may stand round the answer to a closed question, and after a number.
  choosing: >-
    à alors c'est choisis dirais environ et euh j'ai je la le numéro option pense réponse
  units: euros dollars pour cent ans fois heures jours personnes
  function: >-
    à ai alors après as au aussi aux avais avait avec avez avoir avons beaucoup bien bon ça car ce cela ces cet cette chez
    chose comme comment dans de depuis des donc du elle elles en encore est et étais était été êtes être eu euh fait faire
    il ils je la le les leur leurs lui ma mais me même mes moi mon ne non nos notre nous on ont ou oui par parce pas peu
    peut plus pour pourquoi pouvez puis quand que quel quelle quelque qui quoi rien sa sans se ses si son sont suis sur te
    toujours tous tout toute très tu un une vos votre vous y

patterns:
  attached: ^\w{1,2}'
  ending: (?<=\w{3})(?:ées?|és?|er|ez|ai[st]|es?|s|x)$
  opens-with-yes: (?:oui|ouais|bien sûr|d'accord)\b
  opens-with-no: (?:non|jamais|pas du tout)\b
  second-thoughts: \b(?:mais|sauf|peut-être|parfois|sais pas)\b
  carrying-on: \bcontinu\w+
  please: "(?: s'il (?:vous|te) plaît| merci)?"
  command-stop: (?:arrêtez|arrêtons|on arrête|(?:je veux |je voudrais )?arrêter l'entretien)<please>
  command-pause: (?:une |faisons une )?pause<please>
  command-skip: (?:je passe|passer|suivante|question suivante)<please>
  asks-stop: |
    (?:je (?:veux|voudrais|préfère) arrêter|je (?:ne )?veux plus continuer)(?: là| ici| maintenant)?<please>
  whole-repeat: |
    (?:pardon|comment|(?:pouvez vous |vous pouvez )?répéter(?: la question)?)<please>
  refusal: \bje (?:préfère ne pas|(?:ne )?veux pas|ne souhaite pas) (?:en parler|répondre|parler d(?P<subject>.*))
  reported: \b(?:dit|disait|disais|crié)\b
  chooses-pause: \bpause\b
  chooses-skip: \b(?:changer|continuer|sujet)\b
  chooses-stop: \b(?:arrêter|arrêtons|terminer)\b
  chooses-nothing: \b(?:pas|plus)\b
  crisis: |
    \b(?:(?:veux|vais|envie de|pense à) (?:me suicider|me tuer(?! à)|mettre fin à mes jours)|(?:je veux
    |j'ai envie de) mourir(?! (?:de|en|chez|dans)\b)
    |envie d'en finir|j'ai des (?:idées|pensées) suicidaires|(?:il|elle|mon mari) me (?:frappe|menace))\b
  dangling: (?:^| )(?:le|la|les|un|une|et|mais|de|que|parce que|euh+)$
  listening-sound: (?:(?:m+h*m*|h+m+|euh+|ah|oui|ouais|ok|d'accord) ?)+
  assent: \b(?:oui|ouais)\b
  invitation: (?:^|, )(?:(?:parlez|racontez|dites|expliquez)-(?:moi|nous)|racontez|décrivez|pensez à|j'aimerais)\b

  # A number's sign, as it is said.
  minus: \b(?:moins) (?=\d)

  # In a researcher's guide: its headings, the interviewer's instructions, and the formalities before the first question.
  guide-private: |
    objectifs?(?: \S+){0,4}|questions? de recherche|hypothèses?|matériel|(?:avant|après) l'entretien
    |(?:notes?|consignes?|instructions|conseils|rappels?)(?: générales| généraux| (?:pour|à) .*)?
  guide-opening: présentation|accueil
  guide-closing: clôture|remerciements
  guide-probes: |
    relances?(?: possibles)?
  guide-instruction: |
    ^(?:(?:consignes?|objectif) ?:|ne pas lire\b)
  guide-housekeeping: |
    \bdes questions(?: avant\b| ?\?)|\benregistr\w+[^.?]*\?
