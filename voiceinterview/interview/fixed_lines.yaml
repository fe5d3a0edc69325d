# The translations are model-written; have a speaker check them before fieldwork.
en:
  introduction: Hello, I am an AI interviewer. You can skip, pause or stop at any time.
  welcome-back: Welcome back. Let's pick up where we left off.
  closing: That was my last question. Thank you for your time.
  break: We have been talking for a good while. If you would like a break, just say "pause", now or at any time.
  refusal: Of course. We will leave that subject.
  not-human: No, I am not a person. I am an AI, a computer program that asks questions for the research team.
  no-hurry: There is no hurry. Here is the question again.
  silence: I have not heard anything, so I will pause. Your answers are saved.
  any-answer: Whatever comes to mind is fine.
  earlier: Earlier you said, "{words}".
  confirm: Earlier you said, "{words}". What would you add or correct, if anything?
  sympathy: I'm sorry. Thank you for telling me.
  sympathy-again: Thank you for sharing that with me.
  support: >-
    Thank you for telling me. How you are matters more than this interview. I am an AI, and no person is listening
    right now, so please reach out to someone who can help. {contacts}
  contacts: >-
    In the United States, you can call or text 9 8 8 at any hour. If you are in danger now, call 9 1 1 or your local
    emergency number.
  aftercare: If anything we talked about is weighing on you, there is help. {contacts}
  choices: Would you like to take a break, skip to another subject, or end here?
  confirm-stop: Would you like to end the interview now?
  confirm-pause: Would you like to take a break now?
  confirm-skip: Would you like to skip this question?
  confirm-subject: Of course. Would you like me to leave out the later questions on that subject too?
  confirm-heard: I heard "{words}". Is that right?
  yes-or-no: Sorry, was that a yes or a no?
  go-on: All right. Please go on.
  touched-on: You touched on this earlier, so add only what you wish.
  words-for-yes: yes, yeah, yep, ok, okay, sure, please
  words-for-no: no, nope
  words-for-checking: that's, it's, that, it, is, isn't, not, quite, right, correct, wrong, exactly
es:
  introduction: Hola, soy una inteligencia artificial y haré esta entrevista. Puede saltar una pregunta, hacer una pausa o terminar cuando quiera.
  welcome-back: Hola de nuevo. Sigamos donde lo dejamos.
  closing: Esa era mi última pregunta. Gracias por su tiempo.
  break: Llevamos un buen rato hablando. Si quiere descansar, puede hacer una pausa en cualquier momento.
  refusal: Por supuesto. Dejamos ese tema.
  not-human: No, no soy una persona. Soy una inteligencia artificial que hace preguntas para el equipo de investigación.
  no-hurry: No hay prisa. Le repito la pregunta.
  silence: No he oído nada, así que haré una pausa. Sus respuestas están guardadas.
  any-answer: Lo que se le ocurra está bien.
  earlier: Antes dijo, "{words}".
  confirm: Antes dijo, "{words}". ¿Qué añadiría o corregiría?
  sympathy: Lo siento. Gracias por contármelo.
  sympathy-again: Gracias por compartirlo conmigo.
  support: >-
    Gracias por decírmelo. Usted importa más que esta entrevista. Soy una inteligencia artificial y ninguna persona
    está escuchando ahora, así que, por favor, busque a alguien que pueda ayudarle. {contacts}
  contacts: Si está en peligro, llame al número de emergencias de su zona.
  aftercare: Si algo de lo que hablamos le pesa, hay ayuda. {contacts}
  choices: ¿Prefiere descansar, pasar a otro tema o terminar aquí?
  confirm-stop: ¿Quiere terminar la entrevista ahora?
  confirm-pause: ¿Quiere hacer una pausa ahora?
  confirm-skip: ¿Quiere saltar esta pregunta?
  confirm-subject: Por supuesto. ¿Quiere que omita también las demás preguntas sobre ese tema?
  confirm-heard: He entendido "{words}". ¿Es correcto?
  yes-or-no: Perdone, ¿eso es un sí o un no?
  go-on: De acuerdo. Continúe, por favor.
  touched-on: Ya habló algo de esto, así que añada solo lo que quiera.
  words-for-yes: sí, si, claro, vale
  words-for-no: "no"
  words-for-checking: eso, es, así, correcto, exacto
fr:
  introduction: Bonjour, je suis une intelligence artificielle et je mène cet entretien. Vous pouvez passer une question, faire une pause ou arrêter à tout moment.
  welcome-back: Bonjour à nouveau. Reprenons là où nous en étions.
  closing: C'était ma dernière question. Merci de votre temps.
  break: Nous parlons depuis un bon moment. Vous pouvez faire une pause quand vous le souhaitez.
  refusal: Bien sûr. Laissons ce sujet.
  not-human: Non, je ne suis pas une personne. Je suis une intelligence artificielle qui pose des questions pour l'équipe de recherche.
  no-hurry: Rien ne presse. Je répète la question.
  silence: Je n'ai rien entendu, je fais donc une pause. Vos réponses sont enregistrées.
  any-answer: Dites simplement ce qui vous vient à l'esprit.
  earlier: Tout à l'heure, vous avez dit, "{words}".
  confirm: Tout à l'heure, vous avez dit, "{words}". Que voudriez-vous ajouter ou corriger ?
  sympathy: J'en suis désolée. Merci de me l'avoir dit.
  sympathy-again: Merci de m'avoir confié cela.
  support: >-
    Merci de me l'avoir dit. Vous comptez plus que cet entretien. Je suis une intelligence artificielle et personne
    n'écoute en ce moment, alors adressez-vous à quelqu'un qui peut vous aider. {contacts}
  contacts: Si vous êtes en danger, appelez le numéro d'urgence de votre pays.
  aftercare: Si un sujet abordé vous pèse, de l'aide existe. {contacts}
  choices: Préférez-vous faire une pause, changer de sujet ou arrêter ici ?
  confirm-stop: Voulez-vous arrêter l'entretien maintenant ?
  confirm-pause: Voulez-vous faire une pause maintenant ?
  confirm-skip: Voulez-vous passer cette question ?
  confirm-subject: Bien sûr. Voulez-vous que je laisse aussi les autres questions sur ce sujet ?
  confirm-heard: J'ai entendu « {words} ». C'est bien ça ?
  yes-or-no: Pardon, est-ce oui ou non ?
  go-on: D'accord. Continuez, je vous en prie.
  touched-on: Vous en avez déjà parlé, alors ajoutez seulement ce que vous voulez.
  words-for-yes: oui, ouais, d'accord
  words-for-no: non
  words-for-checking: c'est, bien, ça, pas, exact, exactement
de:
  introduction: Guten Tag, ich bin eine künstliche Intelligenz und führe dieses Interview. Sie können jederzeit eine Frage überspringen, eine Pause machen oder aufhören.
  welcome-back: Willkommen zurück. Machen wir dort weiter, wo wir waren.
  closing: Das war meine letzte Frage. Vielen Dank für Ihre Zeit.
  break: Wir sprechen schon eine ganze Weile. Sie können jederzeit eine Pause machen.
  refusal: Natürlich. Wir lassen dieses Thema.
  not-human: Nein, ich bin kein Mensch. Ich bin eine künstliche Intelligenz, die für das Forschungsteam Fragen stellt.
  no-hurry: Lassen Sie sich Zeit. Hier ist die Frage noch einmal.
  silence: Ich habe nichts gehört und mache deshalb eine Pause. Ihre Antworten sind gespeichert.
  any-answer: Sagen Sie einfach, was Ihnen einfällt.
  earlier: Vorhin sagten Sie, "{words}".
  confirm: Vorhin sagten Sie, "{words}". Was möchten Sie ergänzen oder berichtigen?
  sympathy: Das tut mir leid. Danke, dass Sie es mir erzählen.
  sympathy-again: Danke für Ihre Offenheit.
  support: >-
    Danke, dass Sie es mir sagen. Sie sind wichtiger als dieses Interview. Ich bin eine künstliche Intelligenz, und
    gerade hört kein Mensch zu. Bitte wenden Sie sich an jemanden, der helfen kann. {contacts}
  contacts: Wenn Sie in Gefahr sind, wählen Sie den örtlichen Notruf.
  aftercare: Wenn Sie etwas aus unserem Gespräch belastet, gibt es Hilfe. {contacts}
  choices: Möchten Sie eine Pause machen, das Thema wechseln oder hier aufhören?
  confirm-stop: Möchten Sie das Interview jetzt beenden?
  confirm-pause: Möchten Sie jetzt eine Pause machen?
  confirm-skip: Möchten Sie diese Frage überspringen?
  confirm-subject: Natürlich. Soll ich auch die späteren Fragen zu diesem Thema weglassen?
  confirm-heard: Ich habe "{words}" verstanden. Stimmt das?
  yes-or-no: Entschuldigung, war das ein Ja oder ein Nein?
  go-on: In Ordnung. Bitte fahren Sie fort.
  touched-on: Das haben Sie schon angesprochen. Ergänzen Sie nur, was Sie möchten.
  words-for-yes: ja, gern, gerne, bitte
  words-for-no: nein, nee
  words-for-checking: das, stimmt, nicht, richtig, genau, falsch
