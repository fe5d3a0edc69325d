# German, model-written. The keys are described in docs/languages.md.
voice: de_DE-thorsten-medium

words:
  # What may stand round the answer to a closed question, and after a number.
  choosing: >-
    äh ähm also antwort bin bis das denke der die etwa ich ist nummer option sagen und würde
  units: euro dollar prozent jahre alt mal stunden tage personen
  function: >-
    aber äh ähm alle alles als also am an auch auf aus bei bin bis da damals dann das dass dem den denn der des die diese
    dieser doch dort du ein eine einem einen einer er es etwas für ganz gut hab habe haben halt hat hatte hier ich ihnen ihr
    ihre ihrem ihren ihrer im immer in ist ja jetzt kann kein keine können mal man mehr mein meine meinem meinen meiner
    mich mir mit nach nein nicht nichts noch nur oder schon sehr sein seine sich sie sind so über um und uns viel vom von
    vor war waren warum was weil welche wenn wer wie wir wird wo wurde zu zum zur

patterns:
  ending: (?<=\w{4})(?:ern|e[mnrs]|e|n|s)$
  opens-with-yes: (?:ja|jawohl|natürlich|genau|gerne?)\b
  opens-with-no: (?:nein|nee|nö|niemals)\b
  second-thoughts: \b(?:aber|außer|vielleicht|manchmal|weiß nicht)\b
  carrying-on: \bweiter\w*
  command-stop: |
    (?:bitte )?(?:stopp|aufhören|(?:ich möchte das )?interview (?:beenden|abbrechen))(?: bitte)?
  command-pause: |
    (?:bitte )?(?:eine )?pause(?: bitte)?
  command-skip: |
    (?:bitte )?(?:überspringen|nächste frage)(?: bitte)?
  asks-stop: ich (?:möchte|will) (?:jetzt |hier |lieber )?(?:aufhören|abbrechen|nicht mehr weitermachen)
  whole-repeat: |
    wie bitte|(?:bitte )?(?:wiederholen|noch ?(?:ein)?mal)(?: bitte)?
  refusal: \b(?:darüber|dazu|das) (?:möchte|will) ich (?:lieber )?nichts? (?:sprechen|reden|sagen|beantworten)
  reported: \b(?:sagte|gesagt|meinte|schrie)\b
  chooses-pause: \bpause\b
  chooses-skip: \b(?:wechseln|weiter\w*|thema)\b
  chooses-stop: \b(?:aufhören|beenden|schluss)\b
  chooses-nothing: \b(?:nicht|keine)\b
  crisis: |
    \b(?:(?:will|möchte|werde) (?:mich umbringen|mir das leben nehmen|nicht mehr leben)
    |denke (?:\w+ )?an (?:selbstmord|suizid)
    |habe (?:selbstmord|suizid)gedanken|(?:er|sie|mein mann) (?:schlägt|bedroht) mich(?! (?:im|beim)\b))\b
  dangling: (?:^| )(?:der|die|eine|und|aber|oder|weil|dass|äh+m?)$
  listening-sound: (?:(?:m+h*m*|h+m+|äh+m?|aha|ja|ok|okay|genau) ?)+
  assent: \bja\b
  invitation: (?:^|, )(?:bitte )?(?:erzählen|beschreiben|schildern|denken|sagen) Sie\b

  # A number's sign, as it is said.
  minus: \b(?:minus) (?=\d)

  # In a researcher's guide: its headings, the interviewer's instructions, and the formalities before the first question.
  guide-private: |
    (?:forschungs|studien)(?:fragen?|ziele?)|zielsetzung|hypothesen|material|(?:vor|nach) dem interview
    |(?:allgemeine )?(?:hinweise?|anweisungen|tipps|notizen)(?: (?:für|zur|zum) .*)?
  guide-opening: einleitung|einführung|begrüßung
  guide-closing: abschluss|verabschiedung|dank
  guide-probes: (?:mögliche )?nachfragen?
  guide-instruction: |
    ^(?:(?:hinweis|anweisung|ziel) ?:|nicht vorlesen\b)
  guide-housekeeping: \bnoch fragen(?:,? bevor\b|\?)|\b(?:aufnehme|aufzeichne)\w*[^.?]*\?
