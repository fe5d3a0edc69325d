# Nine topics of the American Voices Project interview, in this project's own words.
name: avp-short
title: A short life-story interview
language: en
topics: your life, family, neighborhood, work, voting and political views
opening: >-
  There are no wrong answers.
closing: >-
  That was my last question. Thank you for telling me about your life.
  Your answers are saved for the research team.
questions:
  - id: life-story
    block: Life history
    seconds: 300
    topic: life story
    priority: 1
    text: Let's begin with your own story. Starting from your earliest years, how did you get to where you are today?
    simpler: What has your life been like, from when you were little up to now?
    aim: The whole life so far, in order, with early years, schooling, family, relationships and major events.
    probes:
      - What was home like when you were small?
      - What do you remember about your school years?
      - What came next for you?
      - Which event of your adult life stands out most?
  - id: turning-point
    block: Life history
    seconds: 150
    topic: turning points
    priority: 2
    text: Think of a moment when your life could have gone more than one way. What happened?
    simpler: What is one big moment or decision that changed the path of your life?
    aim: A turning point where several options were open, and how the one taken shaped the person.
    probes:
      - What other paths were open to you then?
      - How did that moment change what came after?
  - id: family
    block: Family and close ties
    seconds: 150
    topic: family
    priority: 1
    text: I'd like to hear about your family as it is now. Who is in it?
    simpler: Who are the people you call family these days?
    aim: The relatives who matter today, including any partner and children.
    probes:
      - Which of them do you feel closest to?
      - What did you do the last time you were together?
  - id: close-people
    block: Family and close ties
    seconds: 90
    topic: friends
    priority: 3
    text: Apart from relatives, who has an important place in your life?
    simpler: Which people outside your family mean a lot to you?
    aim: People who matter beyond the family, such as friends or a romantic partner.
    probes:
      - How did you come to know each other?
      - Who would you call if you needed a hand?
  - id: neighborhood
    block: Neighborhood
    seconds: 100
    topic: neighborhood
    priority: 2
    text: If you took me on a walk around where you live, what would I notice?
    simpler: What is it like on the streets around your home?
    aim: A picture of the place where the person lives now, with its good and bad sides.
    probes:
      - What is it like to live there?
      - What would you change about the place, if anything?
  - id: typical-week
    block: Daily routine
    seconds: 100
    topic: routine
    priority: 3
    text: How does an ordinary week go for you?
    simpler: What do you usually do with your days, from Monday to Sunday?
    aim: The shape of an ordinary week and how one day differs from another.
    probes:
      - How did yesterday go, from morning to night?
      - Which day is least like the others?
  - id: work
    block: Work
    seconds: 120
    topic: work
    priority: 1
    text: What part has work played in your life, whether paid or unpaid?
    simpler: What kinds of jobs or unpaid work have you done over the years?
    aim: Current or former occupation, the nature of the work and its main tasks.
    probes:
      - Which tasks have taken up most of your working time?
      - Which day at work has stayed in your memory?
  - id: voting
    block: Politics
    seconds: 60
    topic: politics
    priority: 2
    text: Some people vote in every election, some now and then, and some never. How is it for you?
    simpler: How often, if ever, do you cast a ballot?
    aim: How regularly the person votes, and why.
    probes:
      - What decides whether you vote in a given election?
  - id: political-views
    block: Politics
    seconds: 150
    topic: politics
    priority: 1
    text: In your own words, where do you stand politically?
    simpler: What do you believe about how the country should be run?
    aim: Political outlook in the person's own terms, and where it comes from.
    probes:
      - Which public issue matters most to you?
      - What experience has done most to shape your views?

translations:
  es:
    translated_by: a model; not yet checked by a person
    title: Una entrevista breve sobre su historia de vida
    topics: su vida, su familia, su vecindario, su trabajo, si vota y sus ideas políticas
    opening: No hay respuestas incorrectas.
    closing: >-
      Esa fue mi última pregunta. Gracias por contarme de su vida. Sus respuestas quedan guardadas para el equipo de
      investigación.
    questions:
      life-story:
        text: Empecemos con su propia historia. Desde sus primeros años, ¿cómo llegó hasta donde está hoy?
        simpler: ¿Cómo ha sido su vida, desde su niñez hasta ahora?
        probes:
          - ¿Cómo era la vida en su casa durante su niñez?
          - ¿Qué recuerda de sus años de escuela?
          - ¿Qué vino después en su vida?
          - De lo que le ha pasado en su vida adulta, ¿qué es lo que más destaca?
      turning-point:
        text: Piense en un momento en que su vida pudo tomar distintos caminos. ¿Qué pasó?
        simpler: ¿Qué gran momento o decisión cambió el rumbo de su vida?
        probes:
          - ¿Qué otros caminos tenía en ese entonces?
          - ¿Cómo cambió ese momento lo que vino después?
      family:
        text: Me gustaría saber de su familia, tal como es hoy. ¿Quiénes la forman?
        simpler: ¿A quiénes considera su familia hoy en día?
        probes:
          - ¿Con cuál de esas personas siente más cercanía?
          - ¿Qué hicieron la última vez que se juntaron?
      close-people:
        text: Aparte de sus familiares, ¿quién ocupa un lugar importante en su vida?
        simpler: Fuera de su familia, ¿qué personas significan mucho para usted?
        probes:
          - ¿Cómo se conocieron?
          - ¿A quién llamaría si necesitara una mano?
      neighborhood:
        text: Si me llevara a caminar por la zona donde vive, ¿qué me llamaría la atención?
        simpler: ¿Cómo son las calles alrededor de su casa?
        probes:
          - ¿Cómo es vivir ahí?
          - ¿Qué cambiaría del lugar, si es que cambiaría algo?
      typical-week:
        text: ¿Cómo es una semana normal para usted?
        simpler: ¿Qué suele hacer en sus días, de lunes a domingo?
        probes:
          - ¿Cómo fue su día de ayer, desde la mañana hasta la noche?
          - ¿Qué día se parece menos a los demás?
      work:
        text: ¿Qué papel ha tenido el trabajo en su vida, ya sea pagado o no?
        simpler: ¿Qué tipos de empleos o de trabajos sin pago ha tenido a lo largo de los años?
        probes:
          - ¿Qué tareas le han ocupado la mayor parte de su tiempo de trabajo?
          - ¿Qué día de trabajo se le ha quedado en la memoria?
      voting:
        text: Hay personas que votan en todas las elecciones, otras de vez en cuando y otras nunca. ¿Cómo es en su caso?
        simpler: ¿Con qué frecuencia vota, si es que vota?
        probes:
          - ¿De qué depende que usted vote o no en una elección?
      political-views:
        text: En sus propias palabras, ¿cuál es su postura política?
        simpler: ¿Cómo cree usted que se debería gobernar el país?
        probes:
          - ¿Qué tema de interés público le importa más?
          - ¿Qué experiencia ha influido más en su forma de pensar?
