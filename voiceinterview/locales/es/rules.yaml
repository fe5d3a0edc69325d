# Spanish, model-written. The keys are described in docs/languages.md.
voice: es_MX-ald-medium

words:
  # What may stand round the answer to a closed question, and after a number.
  choosing: >-
    a bueno creo diría digo el la elijo es eh em este mm número opción por favor pues que respuesta sería son tengo
    unos unas y yo mi como
  units: dólares dólar pesos euros por ciento años año veces horas días personas
  function: >-
    a acá ahí ahora al algo alguien algún alguna algunas alguno algunos allá allí ante antes aquel aquella aquello aquí
    así aún aunque bastante bien bueno cada casi claro como con contra contar contarme cosa cosas creo cual cuales cuando
    cuanto cuánta cuéntame cuénteme de decir del desde después dice dijo digamos digo donde dos durante e eh el ella ellas
    ello ellos em en entonces entre era eran es esa esas ese eso esos esta estaba estaban estado estamos están estar estas
    este esto estos estoy estuvo fue fueron fui gracias ha había han has hasta hay hace hacer he hecho hemos hice hizo hubo
    igual la las le les lo los luego más me mencionó menos mi mis mientras misma mismo mm mucha muchas mucho muchos muy
    nada nadie ni ningún ninguna ninguno no nos nosotros nosotras nuestra nuestras nuestro nuestros nunca o otra otras
    otro otros para pero poco poder podría por porque puede puedo pues que quien quienes quiere quiero quizá quizás sabe
    se sea según ser si sido siempre sin sobre solo somos soy su sus tal también tampoco tan tanto te tener tenía tengo
    ti tiene tipo toda todas todavía todo todos tu tus tuve tuvo u un una unas uno unos usted va vamos vez veces verdad
    voy y ya yo
  remembering: recuerdo acuerdo
  people: >-
    madre padre padres hermano hermana esposo esposa pareja hijo hija hijos abuela abuelo nietos tía tío primo prima novio
    novia jefe médico maestro perro gato
  anyones: >-
    vida día días semana rutina experiencia recuerdo recuerdos primer primera último opinión reacción respuesta decisión
    razones historia situación infancia niñez casa hogar familia relación papel interés idea actual forma manera planes
    trabajo tiempo propio propia punto vista entorno
  asking: >-
    describir pasó ocurrió sentir sintió siente ejemplo llevó significó significado significa cambió cambiado afectó
    afectado afecta recuerda decidió decidir momento ocasión manejó aprendió influyó influido vivió vivir

same-words:
  madre: mamá mami
  padre: papá papi
  hijo: niño niños chamacos
  abuela: abuelita
  abuelo: abuelito
  esposo: marido

small-model:
  examples:
    - - ¿Qué hace los domingos?
      - Pues, eh, lavo, veo el partido. Arreglo radios en el patio, desde que dejé el coro. Y a las seis cenamos.
      - ¿Qué le llevó a dejar el coro?
    - - ¿Es justo el ayuntamiento?
      - Nos arreglaron la calle. Pero después de lo de mi contrato creo que solo oyen a los dueños.
      - ¿Qué pasó con su contrato?
    - - ¿Con quién creció?
      - Con mi tía, en Puebla. La casa era azul. Me recogió porque no había nadie más, y nunca lo dijo.
      - ¿Qué ha significado para usted que su tía le diera un hogar?
  openings: [¿Qué le llevó a, ¿Qué pasó, ¿Cómo fue, ¿Cómo era, ¿Cómo es, ¿Qué ha significado para usted, ¿Qué recuerda de,
             ¿Por qué]
  episode: [¿Puede contarme una ocasión en que]
  more-about: ¿Puede contarme más sobre
  turned-round: {mi: su, mis: sus, nuestro: su, nuestra: su, nuestros: sus, nuestras: sus, tu: su, tus: sus}
  guide-openings: [¿Qué, ¿Cómo, ¿Quién, ¿Puede describir]
  guide-probes: ["¿Puede contarme una ocasión en que pasó eso?", "¿Qué llevó a eso?"]

patterns:
  # Words.
  filler: \b(?:e+h+|e+m+|m{2,})\b[,.]? ?|^(?:(?:y|pues|bueno|este|mire|ay|ah|sí),? )+
  ending: |
    (?<=\w{3})(?:[ae]ndo|iendo|[ai]d[oa]s?|aba(?:mos|n)?|ia(?:mos|n)?|[aei]mos|aron|ieron|[aei]r(?:me|se|nos)?|io|[aeo]s
    |[ae]n|[aeio])$

  # An answer that opens with a yes or a no, and what takes it back.
  clause-end: (?=\s*(?:$|[,.!;:…—–]|-\s))
  before-answering: |
    ^(?:\W|(?:e+h+|e+m+|m{2,}|a+h+|ay|pues|bueno|este|mire|la verdad(?: es)?(?: que)?|creo que)\b)+
  opens-with-yes: |
    s[í]\b|(?:sí(?: señora?| por favor| gracias)?|claro(?: que sí)?|por supuesto|así es|correcto|exacto|cómo no|ajá
    |de acuerdo|está bien)<clause-end>
  opens-with-no: |
    (?:no(?: señora?| gracias| nunca| para nada| que yo (?:sepa|recuerde)| por ahora)?|nunca|jamás|ninguno|ninguna|nadie
    |para nada|claro que no|todavía no|ya no|ahorita no)<clause-end>
  second-thoughts: |
    \b(?:pero|aunque|excepto|salvo|menos|aparte de|espere|quizás?|tal vez|a lo mejor|a veces|solo una?|no sé|depende
    |prefiero no|no quiero|sí y no)\b
  later-yes: \bs[í]\b
  later-no: \b(?:no|nunca)<clause-end>|^\W*no\b
  carrying-on: \b(?:seguir|sigamos|seguimos|siga|continuar|continuemos|continúe)\b

  # Parts of requests.
  lead: |
    (?:(?:eh|pues|bueno|este|ay|ah|sí|no|oiga|oye|mire|mira|perdón|perdone|disculpe|disculpa|por favor|ya|y|pero|mejor
    |la verdad|creo que|sabe qué|es que|yo|ok) )*
  tail: |
    (?: (?:por favor|porfa|gracias|ya|ahora|ahorita|aquí|acá|por hoy|hoy|entonces|mejor|si no le importa|si se puede
    |sí))*
  would: |
    (?:(?:me |se |nos )?(?:puede|puedes|podría|podrías|podés|podemos|podríamos|puedo)|quiero|quisiera|prefiero
    |preferiría
    |necesito|me gustaría|vamos a|hay que|voy a|tengo que)(?: por favor)?[ ]
  it: eso|esto|esa|esta|(?:la|esa|esta|su) (?:última )?(?:pregunta|parte)
  the-interview: (?:con )?(?:la|esta) (?:entrevista|grabación|conversación|encuesta)
  a-while: (?:un|unos|cinco|diez) (?:momento|momentito|minuto|minutito|minutos|segundo|segundito|rato|ratito)
  courtesy: (?:(?:eh|ay|sí|no|perdón|por favor|ya|bueno|ok|espere|mejor) )*
  talk: |
    (?:hablar(?:le)?|platicar|conversar)(?: más)?(?: del?| sobre| acerca de)?(?! (?:con|inglés|español|en|mal)\b)
    |contestar(?:le)?|responder(?:le)?|tocar(?= (?:ese|el|este) tema)|entrar en(?= (?:eso|ese|detalles))|comentar
    |compartir(?= es[oa])
  unwilling: |
    \b(?:(?:prefiero|preferiría) no|no (?:quiero|quisiera|deseo|voy a|pienso|me gustaría|tengo ganas de)
    |no me siento (?:cómod[oa]|list[oa]) para|me niego a)

  # Commands: the whole reply, which can mean nothing else.
  command-stop: |
    (?:<courtesy>(?:parar|pare|paremos|basta|terminar|terminemos|detener|deténgase
    |<would>?(?:terminar|parar|detener|acabar|dejar|termine|pare|detenga|terminemos
    |paremos) <the-interview>)<tail> ?){1,4}
  command-pause: |
    (?:<courtesy>(?:pausa|pausar|(?:podemos hacer |hagamos )?una pausa|<would>?pausar <the-interview>)<tail> ?){1,4}
  command-skip: |
    (?:<courtesy>(?:paso|saltar|siguiente|la siguiente|(?:(?:pasemos|vamos|pase) a )?(?:la )?siguiente pregunta
    |otra pregunta
    |<would>?(?:saltar(?:nos|me)?|salte|saltemos|omitir) (?:la|esa|esta) pregunta)<tail> ?){1,4}

  # Requests: a clause at the edge of a reply, a sentence of a brief one, or the whole of one.
  asks-rephrase: |
    <lead>(?:<would>(?:explicar(?:me)?(?:l[oa])?|aclarar|reformular)(?: <it>| mejor)?
    |<would>(?:decir|preguntar)(?:me)?(?:l[oa])? (?:de otra (?:forma|manera)|con otras palabras)
    |a qué se refiere(?: con(?: \w+){1,4})?
    |qué quiere decir(?: con(?: \w+){1,4}| <it>)?|no (?:le )?(?:entiendo|entendí|comprendo)(?: bien)? (?:la|esa
    |su) pregunta)<tail>
  whole-rephrase: |
    <lead>no (?:le )?(?:entiendo|entendí|comprendo)(?: bien)?<tail>
  asks-repeat: |
    <lead>(?:(?:me )?(?:l[oa] )?<would>repetir(?:me)?(?:l[oa])?(?: <it>)?|(?:me )?(?:l[oa] )?repite(?: <it>)?
    |no (?:le |l[oa] |te )?(?:oí|escuché)(?: bien)?(?: <it>)?|cuál (?:era|fue) la pregunta)<tail>
  brief-repeat: |
    <lead>(?:repita|repetir|repítal[oa]|repítamel[oa])(?: <it>)?<tail>
  whole-repeat: <lead>(?:cómo|qué|mande|perdón|cómo dijo|qué dijo|cómo dice)<tail>
  asks-skip: |
    <lead>(?:<would>(?:saltar(?:nos|me|la)?(?: <it>)?|pasar a (?:la (?:siguiente|próxima)|otra)(?: pregunta| cosa)?)
    |(?:pasemos|vamos|pase) a (?:la (?:siguiente|próxima|que sigue)|otra)(?: pregunta| cosa)?
    |(?:la )?siguiente pregunta)<tail>
  asks-pause: |
    <lead>(?:<would>(?:(?:hacer|tomar(?:me|nos)?) (?:una pausa|un descanso|un respiro)|(?:parar|descansar
    |pausar) <a-while>
    |(?:seguir|continuar) (?:luego|después|mañana|más tarde))|necesito (?:una pausa|un descanso)|(?:deme|dame|espéreme
    |permítame) <a-while>)<tail>
  asks-stop: |
    <lead>(?:<would>(?:parar|terminar|acabar|retirarme|dejarlo)(?: <the-interview>| con esto| hasta aquí)?
    |no (?:quiero|deseo|voy a) (?:seguir|continuar|participar)(?: más| <the-interview>| con esto| contestando
    | respondiendo)?
    |no (?:quiero|voy a) (?:contestar|responder) (?:nada más|más(?: preguntas)?)|(?:no|basta de) (?:más )?preguntas
    |(?:lo dejamos|dejémoslo|terminemos|paremos) (?:hasta )?(?:aquí|acá)|hasta (?:aquí|acá) (?:llego|llegamos|llegué)
    |adiós|chao|chau|hasta luego|nos vemos|que (?:le|te) vaya (?:bien|bonito))<tail>
  asks-human: |
    \b(?:es usted|usted es|eres|sos|estoy hablando con|hablo con)(?: de verdad)? (?:una? )?(?:persona(?: real
    | de verdad)?
    |human[oa]|robot|máquina|computadora|inteligencia artificial|grabación)(?=$| o\b| verdad\b)

  # Refusals.
  refusal: |
    <unwilling> <talk>(?P<subject>.*)|\b(?:prefiero|preferiría) no(?: decir(?:l[oe]|selo)?| contarl[oe])?<tail>$
    |\bno me pregunte(?:s)?(?: más)? (?:por|sobre|de)\b(?P<asked>.*)|\bno es (?:asunto suyo|de su incumbencia)
    |^sin comentarios
    |^<lead>(?:eso|esto) es (?:muy |algo |un poco |demasiado )?(?:privado|personal)<tail>$
    |\bde eso no (?:quiero hablar|hablo)<tail>$
    |\b(?:cambiemos de tema|(?:podemos|podríamos) (?:cambiar de tema|hablar de otra cosa))
  reported: \b(?:dije|dijo|dijeron|decían?|dicen?|les? digo|gritó|grité|gritaba|preguntó|pensé|pensaba|contesté|contestó)\b
  conjunction: \s(?:pero|porque|si|con)\s
  no-subject: pregunta|preguntas|tema|temas|asunto|detalles?|hoy|ahorita|parte|favor
  new-clause: ", (?=(?:y|pero|así que|yo|ya|mejor|eso|de eso|no|hasta|me|mire)\\b)"

  # The choice that follows words of support.
  chooses-pause: \b(?:descans\w+|pausa)\b
  chooses-skip: \b(?:otro tema|pas(?:ar|emos)|seguir|sigamos|continu(?:ar|emos)|siguiente|saltar)\b
  chooses-stop: \b(?:termin\w+|parar|paremos|acabar|dejarlo)\b
  chooses-nothing: \b(?:no|ni|nunca)\b

  # Plain words of a crisis or a bereavement.
  abuser: él|ella|mi (?:esposo|esposa|marido|mujer|pareja|novio|novia|ex|hijo|hija|papá|padre|padrastro|cuidadora?)
  idiom: de (?:la )?(?:risa|vergüenza|pena|hambre|viej[oa]|ganas|sueño)|trabajando|estudiando|en|aquí|allá|con|tranquil[oa]
  crisis: |
    \b(?:(?:quiero|voy a|pienso(?: en)?|he pensado(?: en)?|pensando en|ganas de) (?:suicidarme|matarme(?! <idiom>\b)
    |quitarme la vida|acabar con mi vida|hacerme daño)|me (?:quiero|voy a) (?:suicidar|matar(?! <idiom>\b)
    |quitar la vida)
    |(?:me quiero morir|quiero morirme|quisiera morirme)(?! <idiom>\b)|(?:pienso|pensando) (?:mucho )?en el suicidio
    |tengo (?:pensamientos|ideas) suicidas|(?:ya )?no quiero (?:vivir(?: más)?|seguir viviendo
    |despertar(?:me)? más)(?=$| y\b| así\b)
    |estarían? mejor sin mí|(?:quisiera|preferiría) estar muert[oa]|temo por mi vida
    |<abuser> (?:\w+ )?(?:me|nos) (?:pega|golpea|amenaza|ahorca)(?! (?:el|la|los|las|un|unos|sus)\b))\b
  crisis-denied: |
    \b(?:no|nunca|jamás|ni)(?: \w+){0,3} $
  loss: |
    \b(?:mi|nuestr[oa]) (?:\w+ ){1,3}(?:murió|falleció)\b|\b(?:murió|falleció|mataron a|perdí a) mi \w+

  # How the words so far end, which sets the wait.
  dangling: |
    (?:^| )(?:el|la|los|las|un|y|e|o|pero|porque|que|de|del|a|al|en|con|para|por|cuando|su|aunque|entonces|este|o sea
    |pues
    |e+h+|e+m+|m{2,})$|^(?:bueno|mire|ay)$
  thinking: |
    \b(?:déj[ea]me (?:pensar|ver|recordar|acordarme)|a ver|espere|un momento|estoy pensando|cómo (?:le digo|se dice
    |decirlo)
    |qué más|por dónde empiezo|buena pregunta)(?: (?:e+h+|e+m+|pues|este))*$
  finished: |
    \b(?:eso (?:es|sería) todo|ya terminé|y nada más|esa es (?:mi|la) historia)(?: creo)?$
  listening-sound: (?:(?:m+h*m*|h+m+|e+h+|a+h+|ajá|ujú|ok|okey|ya|sí|claro|vale|bueno|entiendo) ?)+
  assent: \b(?:sí|claro)\b
  still-thinking: eh|em\b

  # Questions that a word or two can answer.
  wants-fact: |
    (?:(?:y|ahora|más o menos|aproximadamente|en|a|de|desde|hace|con) )*(?:cuánt[oa]s?|cuándo|dónde|cuál|quién(?:es)?
    |qué (?:año|edad|hora|día|fecha|mes|ciudad|estado|país|idiomas?|grado))\b
  wants-yes-or-no: (?:y |usted )*(?:tiene|tuvo|ha|han|hay|hubo|es|está|fue|vive|trabaja|nació|recibe|alguna vez|quiere)\b
  also-open: \b(?:por qué|cuénte\w+|contar\w*|describ\w+|expli\w+)\b|\by (?:cómo|qué)\b

  # Answers that leave little to follow up.
  vague: \b(?:depende|varía|es difícil de decir|es complicado|de todo un poco)\b
  cannot-say: \bno se me ocurre|\bno me acuerdo de (?:nada|ningun)
  nothing-more: \b(?:eso (?:es|sería) todo|nada más|ya (?:se lo|le) dije)\W*$

  # Guards on any model's line. Here an accent tells a question from a conjunction, so it is required.
  wh: qu[é]|c[ó]mo|por qu[é]|qui[é]n(?:es)?|cu[á]ndo|d[ó]nde|cu[á]l(?:es)?
  first-question: ¿
  another-question: ",? (?:y|o) ¿?(?:(?:en|de|con|a) )?<wh>\\b"
  leading: |
    ¿no (?:cree|crees|le parece|piensa|es cierto|es verdad|fue|sería|siente)\b|¿(?:verdad|cierto|no)\?|\b(?:seguramente
    |obviamente|debió (?:de )?ser|debe (?:de )?(?:ser|haber)|supongo|me imagino|está de acuerdo)\b|^¿(?:cree|piensa
    |siente) (?:usted )?que\b
  identifying: |
    \b(?:[st]u (?:nombre|apellido|dirección|domicilio|correo|teléfono|contraseña|clave)|cómo (?:se llaman?|te llamas)
    |nombre completo|fecha de nacimiento|número de (?:teléfono|seguro|cuenta|tarjeta|pasaporte|licencia
    |identificación))\b
  invitation: |
    (?:^|, )(?:(?:y|ahora|por favor,?) )*(?:cuént[ea](?:me|nos)|hábl[ea](?:me|nos)|platí(?:que|ca)me|dígame
    |descríb[ae]me
    |describa|explíqueme|piense en|me gustaría (?:saber|oír|escuchar|que me))\b
  recalling: (?:antes |usted )*(?:me )?(?:mencionó|dijo|contó|habló|comentó)\b

  # Further rules for a small model's line. A feeling is fine once the person has named it.
  open-question: ¿(?:(?:y|en|de|con|a|para) )?<wh>\b|¿(?:me )?(?:puede|podría) (?:contar|describir|decir|explicar)|<invitation>
  feeling: |
    \b(?:enoj|rabia|ansi[eo]|vergüenza|avergonz|miedo|difícil|dificultad|decepci|disfrut|emocion(?:ante|ó)|frustr
    |culpa|feli[zc]
    |inspir|soledad|negativ|positiv|super(?:ar|ó)|dolor|orgull|arrepi|triste|estrés|terrible|trauma|injust|preocup
    |desafío|reto\b)\w*
  trivia: ^¿(?:cuánt[oa]s?|en qué año|a qué hora|de qué color|qué tipo)\b
  advice: |
    \b(?:debería|deberías|tiene que|ha (?:pensado en|considerado|intentado)|por qué no|le (?:recomiendo|aconsejo
    |sugiero)
    |en mi opinión|(?:puedo|podría) ayudar)\b
  habit: \b(?:siempre|normalmente|a menudo|solía|solíamos|suelo|todos los días)\b
  asks-why: \b(?:por qué|qué (?:le|l[oa]) (?:llevó|hizo|motivó)|razón|motivo)\b
  takes-back: \b(?:en realidad|no espere|quiero decir|perdón|mejor dicho|nunca)\b
  negation: \bno\b
  denied-thing: \b(?:no tengo|no tuve|sin) (?=(\w{3,}))
  belonging: \bsus? ([\w-]+)
  named-thing: \b(el|la|los|las|mis?|nuestr[oa]s?) (?=(\w{4,})\b)
  contrast: \bpero\b
  unaffirmed: \b(?:no|nunca|sin|ni)\b

  # A number's sign, as it is said.
  minus: \b(?:menos) (?=\d)

  # In a researcher's guide: its headings, the interviewer's instructions, and the formalities before the first question.
  guide-private: |
    objetivos?(?: \w+){0,4}|preguntas? de (?:la )?investigación|hipótesis|materiales?|lista de (?:comprobación|verificación)
    |(?:notas?|instrucciones|indicaciones|consejos|recomendaciones|pautas|orientaciones|recordatorios?|observaciones)
    (?: generales| previas| importantes| (?:para|al|del|de la) .*)?|(?:antes|después) de (?:la entrevista|empezar|comenzar)
    |.*\b(?:para (?:el|la|quien)|al) entrevista(?:dor\S*)?|propósito del .*|no leer.*
  guide-background: |
    propósito|antecedentes|consentimiento(?: informado)?|(?:sobre el|acerca del) (?:estudio|proyecto)|metodología
  guide-opening: introducción|presentación|bienvenida|apertura
  guide-closing: cierre|despedida|conclusión|agradecimientos?
  guide-probes: (?:preguntas de )?(?:seguimiento|sondeo|profundización)|sondeos|repreguntas
  guide-instruction: |
    ^(?:(?:notas?|instrucci(?:ón|ones)|entrevistadora?|objetivo)(?: para [^:]{1,30})? ?:|no leer\b
    |(?:agradecer|comprobar|verificar|anotar|recordar|encender|presentarse|explicar|no sugerir)\b[^?]*$)
  guide-housekeeping: |
    \balguna (?:pregunta|duda)(?: antes\b|\?)|¿(?:podemos )?(?:empezamos|comenzamos|empezar|comenzar)\?|\bgrab(?:e|ar|emos)\b[^.?]*\?
