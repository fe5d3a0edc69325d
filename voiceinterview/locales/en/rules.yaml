# English, with every key; each is optional. See docs/languages.md.
#   voice, whisper: a Piper voice or .onnx file; the least Whisper size, small by default.
#   embedder, finds-names: only English changes these, as it has a finer embedder and redaction knows it.
#   words, same-words: words that carry no content, and other lists; forms that count as one word.
#   small-model: example follow-ups, and the openings to which the built-in model is held.
#   patterns: regular expressions. Case is ignored, line breaks are dropped, an accent may be left off, and <name>
#     stands for a pattern above. Those for requests see the words without punctuation; those named guide-* find a
#     guide's headings and notes.
voice: en_US-ljspeech-medium  # trained from scratch on public-domain recordings
whisper: base
embedder: all-MiniLM-L6-v2
finds-names: true

words:
  # What may stand round the answer to a closed question, and after a number.
  choosing: >-
    a about an and answer answers choice choose say said that's is it it's i i'd i'll i'm am go with guess
    number option please the think to uh um well would erm er hmm oh ok okay my be then so
  units: dollars dollar euros pounds percent years year old times hours days people
  function: >-
    a about above actually after again ago ah all almost along also always am an and another any anybody anyone
    anything anyway anywhere are around as at away back basically be because been before being between bit both but by
    came can cannot come comes could did do does doing done down during each eh either else enough er erm even ever
    every everyone everything few for from get gets getting give go goes going gone gonna good got guess had has have
    having he her here hers herself him himself his hm hmm how i if in inaudible into is it its itself just kind know
    least less let like little lot lots made make makes many may maybe me mean mentioned might mm more most much must
    my myself never no nope nor not nothing now of off often oh ok okay on once one only or other others our ours out
    over own perhaps please pretty probably quite rather really right said same say says see she should since so some
    somebody someone something sometimes sort still stuff such suppose sure take tell than thank thanks that the their
    them themselves then there these they thing things think this those though through time times to too two uh um
    under unintelligible until up us use used very want was way ways we well went were what whatever when where
    whether which while who whom whose why thinking thought thoughts will with without would yeah yep yes yet you your
    yours yourself
  remembering: recall remember
  people: >-
    mother father parents brother sister siblings husband wife spouse partner son daughter children grandmother
    grandfather grandchildren aunt uncle cousin boyfriend girlfriend boss doctor teacher dog cat
  anyones: >-
    life day daily days week routine typical usual ordinary experience memory memories earliest first last recent
    thoughts feelings mind view views opinion perspective reaction response decision choice reasons story situation
    childhood home family relationship role part interest approach understanding idea current everyday main favorite
    biggest best personal sense plans hopes answer words work early younger overall job time initial own
  asking: >-
    describe happened feel specific example referring walk led lead meant change affect shape remember cope decide
    moment manage handle deal learn impact influence

same-words:
  mother: mom mum mama momma mommy
  father: dad daddy papa
  child: kid kids children
  grandmother: grandma granny nana
  grandfather: grandpa
  politics: political politically
  grow: grew
  feel: felt
  meet: met
  teach: taught
  lose: lost

small-model:
  examples:
    - - What do you do on Sundays?
      - Oh, um, laundry, the ball game. I fix radios in the shed, since I gave up the choir. Then supper at six.
      - What led you to give up the choir?
    - - Is the council fair?
      - They fixed our road. But after that business with my lease I think they only hear landlords.
      - What happened with your lease?
    - - Who raised you?
      - >-
        My aunt, in Dayton. We had a blue house. She took me in because there was nobody else, and she never said so.
      - What has it meant to you that she took you in?
  openings: [What led, What made, What makes, What happened, What was it like, What is it like, What has it meant,
             How did, How has, How does, Why did, Why is]
  episode: [Can you describe a time when]
  more-about: Can you tell me more about
  turned-round: {my: your, our: your}
  article: the
  guide-openings: [What, How, Who, Can you describe]
  guide-probes: ["Can you describe a time when that came up?", "What led up to that?"]

patterns:
  # Words.
  filler: \b(?:u+m+|u+h+|erm?)\b[,.]? ?|^(?:(?:and|so|but|well|oh|yeah|yes|no),? )+
  attached: ^.*'(?!s$).*|'s$
  ending: (?<=\w{3})(?:ie[sd]|ings?|ed|(?<!s)e?s|ly|y|e)$
  inner-ending: (?<=\w\w(\w))\1$
  first-person: \b(?:i|my|we|our|me)\b
  second-person: \byour?\b

  # An answer that opens with a yes or a no, and what takes it back.
  pronoun: i|we|he|she|they|it|there
  do-be-have: do|does|did|have|has|had|is|are|was|were
  padding: |
    (?: (?:really|at all|ever|yet|any ?more|(?:right )?now|at the moment|currently|lately|else|sir|ma'am))*
  clause-end: (?=\s*(?:$|[,.!;:…—–]|-\s))
  before-answering: ^(?:\W|(?:u+h+(?![- ]?h?uh)|u+m+|e+r+m?|h+m+|a+h+|oh|well|so|honestly|actually|gosh)\b)+
  opens-with-yes: |
    (?:yes|yeah|yep|yup|yea|uh[- ]?huh)\b|(?:sure|of course|absolutely|definitely|certainly|correct|that's right
    |<pronoun> (?:sure )?(?:am|<do-be-have>))<clause-end>
  opens-with-no: |
    (?:nope|nah)\b|no(?= (?:<pronoun>|no|not|never|just)\b)|(?:no|never|none|zero|nobody|no[- ]one|not(?= )
    |not that i (?:can )?(?:recall|remember|think of)|(?:absolutely|definitely|certainly|of course|afraid) not|(?:i am
    |i'm|we're) not|<pronoun> (?:<do-be-have>(?:n't| not)|never <do-be-have>|have never))<padding><clause-end>
  second-thoughts: |
    \b(?:but|except|although|though|unless|however|apart from|aside from|other than|besides|wait|actually|maybe
    |perhaps|sometimes|occasionally|(?:only|just) (?:once|twice|a|an|one|when|for|to)|not sure|(?:don't|do not) know
    |rather not|prefer not|(?:don't|do not) want to|no comment|skip|your business|yes and no)\b
  later-yes: \b(?:yes|yeah|yep)\b
  later-no: \b(?:no|nope|not really|never)<clause-end>|^\W*(?:no|not)\b
  carrying-on: \b(?:continue|going|on)\b

  # Parts of requests.
  lead: |
    (?:(?:um+|uh+|oh|well|so|ok|okay|yeah|yes|no|sorry|i'm sorry|please|actually|hey|look|listen|now|and|but|just
    |honestly|maybe|wait|excuse me|you know|i think|i guess|you know what|alright|all right) )*
  tail: |
    (?: (?:please|thanks|thank you|now|right now|for now|here|there|then|today|for today|for me|again|instead|ok|okay
    |one more time|if that's (?:ok|okay|alright|all right)|if you don't mind|if i may|if we (?:can|could)|dear
    |honey))*
  would: |
    (?:(?:can|could|may|shall|will|would) (?:we|you|i)(?: mind(?: if (?:we|i))?)?|let's|let me|do you mind if (?:we|i)
    |(?:i|we)(?:'d| would)? (?:really )?(?:like|want|need|prefer|have|am ready|got) to|i'd rather|i wanna|i gotta
    |i'm (?:going|ready) to|i'm gonna|i'll|we should|is it (?:ok|okay|alright|all right) (?:if (?:we|i)
    |to))(?: (?:please|just|maybe|possibly))*[ ]
  it: it|that|this|(?:the|that|this|your) (?:last |whole )?(?:question|one|part|bit)
  interview: it|this|(?:the|this) (?:whole )?(?:interview|recording|conversation|thing)
  a-while: |
    (?:a |an )?(?:(?:little|quick|short|few|couple(?: of)?|five|ten) )*(?:minutes?|moment|second|sec|bit|while)
  courtesy: (?:(?:um+|uh+|oh|ok|okay|yes|yeah|no|sorry|please|just|wait|now|alright|all right) )*
  let-us: |
    (?:(?:(?:can|could|shall) we|let's)(?: please| just)* )?
  the-interview: (?:the|this) (?:interview|recording)
  talk: |
    (?:go|get)(?:t?ing)? into(?= (?:that|it|this|those|any|all|why|how|what|(?:the )?(?:details?|specifics))\b)
    |talk(?:ing)? about|discuss(?:ing)?|answer(?:ing)?|shar(?:e|ing)|revisit|relive|dig into|rehash|go over
    |speak (?:of|about|on)|dwell on|bring up|elaborate(?: on)?|comment(?: on)?|disclose
  unwilling: |
    \b(?:i(?:'d| would)? (?:\w+ )?(?:rather|prefer|sooner)(?: we)?(?: to)? (?:not|didn't)(?: to)?|i (?:\w+ )?(?:don't
    |do not) (?:\w+ )?(?:want to|wanna|care to|wish to|feel like|feel comfortable)|i(?:'m
    | am) (?:\w+ )?not (?:\w+ )?(?:comfortable|going to|gonna|ready to|willing to)|i won't|i refuse to|i(?:'d
    | would) (?:just )?as soon not|i (?:don't|do not) feel right|i ain't (?:gonna|going to)|^not gonna
    |i'd appreciate it if (?:you|we) didn't|(?:let's|can we|could we) (?:please )?not|i can't(?= talk about))

  # Commands: the whole reply, which can mean nothing else.
  command-stop: |
    (?:<courtesy>(?:<let-us>(?:stop(?: it| this)?)|(?:<would>)?(?:(?:stop|end|quit) <the-interview>))<tail> ?){1,4}
  command-pause: |
    (?:<courtesy>(?:<let-us>(?:pause|take a (?:short |quick |little )?break)
    |(?:<would>)?(?:pause <the-interview>))<tail> ?){1,4}
  command-skip: |
    (?:<courtesy>(?:<let-us>(?:skip(?: <it>)?|pass|next|move on)|(?:<would>)?(?:skip (?:this|that|the) (?:question
    |one)|(?:(?:go|move)(?: on)? to the )?next (?:one|question)))<tail> ?){1,4}

  # Requests: a clause at the edge of a reply, a sentence of a brief one, or the whole of one.
  to-rephrase: |
    (?:rephrase|reword|explain|clarify|simplify)(?: <it>| what you mean)?|be more specific|(?:say|put|ask|word
    |phrase) <it> (?:in )?(?:another way|a different way|differently|other words|more simply|(?:simpler|plainer
    |different) (?:words|terms)|plain english)
  asks-rephrase: |
    <lead>(?:<would><to-rephrase>|what (?:exactly )?do you mean(?: by(?: \w+){1,4}| exactly)?|what does <it> mean
    |i (?:don't|do not|didn't) (?:quite |really )?(?:understand|follow|get) (?:the|this|that|your) question
    |(?:i'm not sure|i don't (?:know|understand|get)) what you(?:'re| are)? (?:mean|asking)(?: by that| me)?)<tail>
  brief-rephrase: <lead><to-rephrase><tail>
  whole-rephrase: <lead>i (?:don't|do not) (?:quite |really )?(?:understand|follow|get it)<tail>
  to-repeat: |
    repeat(?:ing)?(?: <it>| yourself)?|(?:say|saying|ask|read|hear)(?: me)?(?: <it>)? (?:again|one more time)
    |come again|pardon(?: me)?
  asks-repeat: |
    <lead>(?:<would><to-repeat>|i (?:didn't|did not|couldn't) (?:quite )?(?:catch|hear) (?:<it>|you|what you said)
    |i beg your pardon|what was (?:the|your) question|what did you (?:just )?(?:say|ask))<tail>
  brief-repeat: <lead><to-repeat><tail>
  whole-repeat: huh|<lead>(?:what|what was that|one more time)<tail>
  to-skip: |
    skip(?:ping|ped)?(?: over)?(?: <it>)?|pass(?: on <it>)?|next(?: one| question)?|(?:move|moving|moved|go
    |skip)(?: on| ahead)? to (?:the next(?: one| question| topic)?|something else|another (?:one|question|topic))
    |ask (?:me )?(?:something else|another question|the next one)|(?<!need to )(?<!have to )(?<!got to )mov(?:e
    |ing) on
  asks-skip: <lead>(?:<would><to-skip>|(?:on to the )?next question)<tail>
  brief-skip: <lead><to-skip><tail>
  to-pause: |
    pause(?: <interview>)?(?: for <a-while>)?|(?:take|have|taking) (?:a (?:\w+ ){0,2}(?:break|breather)|five)|(?:stop
    |break|rest|step away) for <a-while>|(?:continue|finish|pick (?:this|it) up)(?: this)? (?:later|tomorrow)
  asks-pause: |
    <lead>(?:<would><to-pause>|i (?:need|want|could use|would like) a (?:\w+ )?(?:break|breather)
    |i'd like a (?:\w+ )?break)<tail>
  brief-pause: <lead><to-pause><tail>
  to-stop: |
    (?:stop|quit|end)(?: <interview>)?|call it (?:a day|quits)|be done|withdraw
  asks-stop: |
    <lead>(?:<would><to-stop>|i (?:don't|do not) want to (?:continue|do (?:this
    |the) interview(?: any ?more)?|do this any ?more|answer any more questions)|no more questions
    |i'm done with (?:this|the|these) (?:interview|questions))<tail>
  brief-stop: <lead><to-stop><tail>
  asks-human: |
    \b(?:are you|you're not|you are not|is this|am i (?:\w+ )?(?:talking|speaking|chatting) (?:to|with)
    |is there)(?: (?:a|an|some|really|actually|just|even|like|kind of|sort of))* (?:(?:real|live|actual) (?:person
    |human|woman|man|lady)|human|person|robot|bot|machine|computer|ai|a i|recording|real(?=$| or))(?: being
    | program)?(?=$| or\b| are\b| on\b| there\b| right\b| i'm\b| talking\b| then\b)

  # Refusals. One can go into a trade as well as a subject, so <talk> takes only what can be told.
  refusal: |
    <unwilling>(?: <talk>(?P<subject>.*)| (?:say|go there|tell(?:ing)? you)(?: that| why| who| how much
    | more)?<tail>$)|\bi(?:'d| would) (?:\w+ )?(?:rather|prefer) not(?: to)?<tail>$|\b(?:don't|do not
    |stop) ask(?:ing)?(?: me)? about(?P<asked>.*)|\b(?:none of your (?:\w+ )?|^mind your (?:own )?)business\b
    |^no comment\b|\bi (?:\w+ ){0,2}decline to (?:answer|say)|\b(?:is not|isn't|'s not|aren't) up for discussion\b
    |^<lead>(?:that's|that is|it's|this is) (?:a (?:bit|little) |kind of |rather )?(?:too )?(?:private|personal
    |off limits)(?: i'm afraid| sorry)?<tail>$|\bi(?:'d| would|'ll| will) (?:rather |like to |prefer to )?keep (?:that
    |this|it) (?:private|to myself)|\b(?:can|could) we (?:please )?(?:change the subject|talk about something else)
  reported: |
    \b(?:said|says|told \w+|tells? (?:him|her|them|me)|asked|asks|yelled|shouted|screamed|thought|was like
    |kept \w+ing)\b
  conjunction: \s(?:but|because|if|so|with)\s
  no-subject: anymore|detail|details|part|question|stranger|subject|today|topic
  new-clause: |
    , (?=(?:so|but|and|I|that|let's|we|you)\b)

  # The choice that follows words of support.
  chooses-pause: \b(?:break|pause|rest)\b
  chooses-skip: \b(?:skip|next|(?:go|move|carry) on|continue|keep going)\b
  chooses-stop: \b(?:end|stop|finish|quit)\b
  chooses-nothing: \b(?:not|don't|can't|cannot)\b

  # Plain words of a crisis or a bereavement.
  abuser: |
    he|she|they|my (?:\w+ )?(?:husband|wife|partner|boyfriend|girlfriend|ex|son|daughter|father|dad|stepdad|caregiver)
  crisis: |
    \b(?:(?<!nearly )(?<!almost )kill(?:ing)? myself(?! (?:laughing|working|trying|to|for|over|at|with work))|(?:end
    |ending|take|taking) my (?:own )?life(?! (?:back|in|into|story|savings|insurance|seriously|as))|end(?:ing)? it all
    |(?:i'm|i am|i feel|i've been|i have been|feeling) (?:\w+ )?suicidal|(?:have|having|get) suicidal thoughts|i(?:'m
    | am|'ve| have)?(?: \w+){0,2} (?:think|thinking|considering) (?:\w+ )?(?:about |of )?suicide|(?:want to|wanna
    |urge to|going to|about|of) (?:hurt|harm|cut)(?:t?ing)? myself|been (?:hurting|harming|cutting) myself
    |i (?:\w+ )?(?:want to|wanna) (?:die|be dead)(?! (?:of|at|in|with|laughing|peacefully|knowing|happy|old))
    |wish i (?:was|were) dead|better off (?:dead|without me)|(?:don't|do not) want to (?:be alive|live any ?more
    |wake up any ?more)|(?:no|(?:don't|do not|can't|cannot|no longer)(?: \w+)? see (?:the|any|much|a)) (?:point
    |reason) (?:in|of|to) (?:going on|go on|living|live|being alive|carrying on)(?! (?:a|an|the|in|with|to|there|here
    |vacation|about)\b)|<abuser> (?:\w+ )?(?:hits|beats|chokes|strangles|threatens) (?:me|us|the kids)(?! (?:at|to
    |up for|in|hard|every time we)\b)|(?:afraid|scared|fear) for my life(?! (?:back|then|when))|(?:i'm|i am
    |i don't feel) (?:not )safe (?:at home|here))\b
  crisis-denied: |
    \b(?:never|not|don't|wouldn't|no longer)(?: \w+){0,3} $
  loss: |
    \b(?:my|our) (?:\w+ ){1,3}(?:died|passed away|was killed)\b|\blost my (?:\w+ )?(?:wife|husband|mother|father|mom
    |dad|son|daughter|baby|brother|sister)\b

  # How the words so far end, which sets the wait.
  dangling: |
    (?:^| )(?:a|an|the|and|but|or|because|cause|if|my|our|their|your|of|than|whereas|although|i|i'm|i've|we're|u+m+
    |u+h+|erm?|h?mm+|i mean|(?:and|but) (?:then|so|also))$|^(?:well|so|oh|okay so|gosh)$
  thinking: |
    \b(?:let me (?:just )?(?:think|see|remember)(?: (?:about (?:it|that)|for an? \w+|back))?|let's see|hold on|hang on
    |give me an? (?:second|sec|minute|moment)|(?:just a|one) (?:second|sec|moment)|i'm (?:thinking|trying to \w+)
    |how (?:do|can|shall|should) i (?:put|say) (?:it|this)|what's the word|what else|where (?:do i|to) (?:start|begin)
    |(?:good|hard|tough) question)(?: (?:u+m+|u+h+|now|here|please))*$
  finished: |
    \b(?:that's (?:about|pretty much|basically) (?:it|all)|that's all(?: i (?:have|can think of|remember))?|(?:and|so
    |think|guess) that's it|that's (?:my|the whole) (?:story|answer)|i'm (?:done|finished))(?: really| i think
    | i guess)?$
  listening-sound: (?:(?:m+h*m*|h+m+|u+h+|huh|um+|a+h+a?|o+h+|ok|okay|right|i see|yes|yeah|yep|sure|alright) ?)+
  assent: \b(?:yes|yeah|yep|sure)\b
  still-thinking: um|uh[,.]

  # Questions that a word or two can answer.
  question-opening: (?:(?:and|so|now|first|next|about|roughly|approximately|in|at|on|for|to|from) )*
  wants-fact: |
    <question-opening>(?:how (?:many|much|old|long|often|far|tall)|when|where|which|who|what(?:'s| is| was| are) your
    |what (?:year|age|time|day|date|month|city|town|state|country|language|grade|size|colou?r))\b
  wants-yes-or-no: |
    <question-opening>(?:do|does|did|is|are|was|were|have|has|had|will|can|could|would
    |should)\b(?! you (?:please )?(?:tell|describe|say|explain|talk|walk|share|give|take|think back)\b)
  also-open: \b(?:why|tell|describe|explain)\b|\b(?:and|so) (?:how|what)\b|^when .*\b(?:how|what)\b

  # Answers that leave little to follow up.
  vague: \b(?:it depends|it varies|hard to say|it's complicated|this and that|here and there)\b
  cannot-say: \bcan(?:'t|not) (?:\w+ )?(?:think of|answer|remember any)
  nothing-more: \b(?:that's (?:about |really )?(?:it|all)|nothing (?:else|more)|already (?:told you|said))\W*$

  # Guards on any model's line.
  wh: what|how|why|who|whom|when|where|which|whether
  auxiliary: do|does|did|is|are|was|were|have|has|had|can|could|would|will
  first-question: |
    (?:^|[,:] )(?:(?:and|so|now|in) )?(?:<wh>\b(?! (?:you|it|we|i|they|your|money|times)\b)|<auxiliary>\b|tell me)
  another-question: |
    (?:,? (?:and|or|but|as well as)|;) (?:(?:also|if so|if not|then),? )?(?:in )?<wh>\b|, (?:what|how
    |why) (?:\w+ )?<auxiliary>\b|,? (?:and|or) (?:if so,? )?<auxiliary> (?:you|your|it|that|they|he|she|there)\b
  leading: |
    (?:^|, |so |but )(?:do|does|did|is|are|was|were|would|could|should|have|has)n't (?:you|it|that|they|he|she|this)\b
    |, (?:right|correct|yes|no)\?|\b(?:surely|obviously|must (?:have|be|feel)|would you (?:agree|say that)
    |do you agree)\b|\bi (?:assume|suppose|imagine|bet|take it)\b|\bmost people (?:agree|think|feel|say)\b
    |^(?:so,? )?(?:do|did) you (?:think|feel|believe|find) (?!about\b|of\b)|^(?:did|does) (?:that|it|this) make you\b
  identifying: |
    \b(?:(?:your|his|her|their|full|last|\w+'s) name|name of (?:the|your) (?:\w+ )?(?:patient|person|friend|doctor)
    |surname|date of birth|(?:your|home|email|and) address|(?:phone|security|account|card|passport|licen[cs]e
    |insurance) numbers?|(?:your|his|her|their|the|and) (?:\w+ )?(?:pass(?:word|code)|user ?name|pin)s?)\b
  invitation: |
    (?:^|, )(?:(?:and|so|now|please) )*(?:(?:tell|walk|take|talk|give|help|paint|bring) (?:me|us)|describe|explain
    |say more|talk about|go on|think (?:back|of)|i(?:'d| would) (?:like|love) to (?:hear|know|understand)|i(?:'m
    | am) curious|i wonder)\b
  recalling: |
    (?:[\w' ]{1,30}, |earlier )?you(?:'ve| have)? (?:\w+ )?(?:mentioned|said|told me|described|spoke|talked)\b

  # Further rules for a small model's line. A feeling is fine once the person has named it.
  open-question: |
    (?:^|[,.] )(?:(?:and|so|in|at|to|for|of) )?(?:what|how|why|who|whom|when|where|which)\b|(?:^|[,.] )(?:(?:can|could
    |would) you (?:please )?)?(?:tell|describe|say|share|walk|give|explain|talk|recall|remember|think of|take me
    |elaborate)\b
  feeling: |
    \b(?:angry|anger|annoy|anxi|ashamed|afraid|bad\b|benefi|challeng|difficult|disappoint|enjoy|excit|fair\b|fear
    |frustrat|fulfill|guilt|happy|happiest|hard(?:est)?\b|inspir|lonel|lov(?:e|ed)\b|negativ|overc[oa]m|overwhelm
    |painful|passion|positiv|promot|proud|regret|resent|reward|sad\b|scar(?:y|ed|iest)|stress|struggl|terribl|trauma
    |unfair|upset|worr|wonderful)\w*
  trivia: ^(?:how (?:many|much|long|old|often|far)|what (?:year|time|colou?r|kind|type|sort))\b
  advice: |
    \b(?:you (?:should|ought|need to|must|might want|could try)|should you|have you (?:\w+ )?(?:tried|considered
    |thought (?:about|of) \w+ing)|why (?:don't|didn't|haven't) you|why not|how about \w+ing|what (?:steps|can you do
    |could you do)|recommend|my advice|i (?:think|believe|feel|agree|suggest|love|hope)|in my (?:opinion|view)|(?:can
    |may) i (?:help|assist))\b
  habit: |
    \b(?:I|we)(?: would|'d)? (?:always|usually|often|used to|tend to)\b
  asks-why: \b(?:why|what (?:made|makes|led|caused|prompted)|how come|reason)\b
  takes-back: \b(?:actually|no wait|i mean|sorry|not really|never)\b
  negation: \bnot\b|n't\b
  supposes-a-denial: \bwhen you\b.*<negation>
  denied-thing: \bno (?=(\w{3,}))
  belonging: |
    \b(?:your|you mentioned(?: an?| the)?) ([\w-]+)
  named-thing: \b(the|an?|my|our|some|this|these) (?=([a-z]{3,})\b)
  contrast: \bbut\b
  unaffirmed: \b(?:no|never|without)\b|<negation>

  # A number's sign, as it is said.
  minus: \b(?:minus|negative) (?=\d)
