# The topics, order and timing follow the American Voices Project script of Park et al. 2024 (arXiv 2411.10109).
# The wording, conditions, priorities and probes are this project's own.
name: avp
title: The full life-story interview
language: en
topics: >-
  your life story, family, neighborhood, contact with the police, politics, race, physical and mental health,
  alcohol and drugs, religion, money, work and background
opening: >-
  I'll ask about your life and your views, sometimes twice. There are no wrong answers.
  What you say is saved as we go, for the research team.
closing: >-
  That was my last question. Thank you for your time, and for everything you've told me.
  Your answers are saved for the research team, and you can get in touch with them if anything comes up later.

# A wrong match in false_if_said skips a question, so those patterns are narrow. They have three parts: nothing
# earlier in the sentence makes it reported, imagined or past; the statement itself; and the end of its clause.
# A wrong match in true_if_said only gets a question asked, so those patterns are loose.
conditions:
  named-turning-point:
    means: named a turning point
    false_if_no: [turning-point]
    about: [turning-point]
    false_if_said:
      - ^(?:\w+, )*i (?:really )?(?:can't|cannot|couldn't) (?:really )?(?:think of|recall) (?:one|any|anything)[.!]*$
      - ^(?:\w+, )*nothing (?:really )?(?:like that )?(?:comes to mind|stands out)[.!]*$
    true_if_said:
      - \b(?:when i|decided|chose|moved|i could have|i guess|i suppose)\b
  lives-with-others:
    means: lives with others
    false_if_no: [household]
    about: [household]
    false_if_said:
      - |-
        ^(?:\w+, )*(?:i live|i'm living) (?:all )?(?:alone|by myself|on my own)(?: now| these days)?[.!]*$
      - |-
        ^(?:\w+, )*(?:it's )?(?:just|only) (?:me|myself)(?: and (?:my|the) (?:dog|cat)s?)?(?: here| now)?[.!]*$
    true_if_said:
      - \b(?:staying|stays|lives|living) with (?:me|us)\b|\broommates?\b
      - \bmy (?:wife|husband|partner|\w+friend|son|daughter|kids|children|mom|mother|dad|father|sister|brother)\b
  has-job:
    means: has a job
    false_if_no: [job-hours, worked-last-week]
    false_if_said:
      - |-
        (?x) ^(?:(?!\b(?:if|unless|when\w*|once|until|that|like|sa(?:id|ys?|ying)|told|tells?|thinks|thought|pretend\w*
          |(?:they|people)\sthink|assume\w*|imagine|suppose|wish|dream\w*|feel|mean|sometimes|otherwise|then|\w+days?
          |weekends?|summers?|winters?|mornings?|nights?|(?<!these\s)days|weeks?|months?)\b|["“]).)*?
        \b(?:i(?:'m|\sam)|we(?:'re|\sare)\sboth)\s(?:(?:\d\d|single|married|divorced|widowed)(?:,|\sand)\s)?
          (?:(?:currently|now|still|fully|happily|actually|recently|just)\s)*
          (?: retired(?:\sfrom\s\w+ing)? | a\sretiree | a\sretired\s(?:nurse|teacher|engineer|\w+\sdriver) | unemployed
            | jobless | (?:in\s)?between\sjobs | out\sof\s(?:work|a\sjob) | not\s(?:currently\s)?(?:working|employed)
            | no\slonger\s(?:working|employed) | a\s(?:full.time\s)?(?:homemaker|housewife|stay.at.home\s\w+) )
        (?:\s(?:right\snow|now|currently|at\s(?:the\smoment|present|all|this\s\w+)|these\sdays|any\s?more))*
        (?:$|[.,!;—]|\s(?:and|so|because|but|or\s(?:any\s)?(?:kids|children))\b)
      - |-
        (?x) ^(?:(?!\b(?:if|unless|when\w*|once|until|that|like|sa(?:id|ys?|ying)|told|tells?|thinks|thought|pretend\w*
          |(?:they|people)\sthink|assume\w*|imagine|suppose|wish|dream\w*|feel|mean|sometimes|otherwise|then|\w+days?
          |weekends?|summers?|winters?|mornings?|nights?|(?<!these\s)days|weeks?|months?)\b|["“]).)*?
        \bi(?: \s(?:(?:currently|actually|still)\s)?(?:don't|do\snot|no\slonger)\s(?:currently\s)?
               (?:work|have\s(?:a|any)\s(?:paid\s|paying\s)?job)
             | \s(?:have\s(?:no\s(?:kids|children)\s(?:and|or)\s)?no|haven't\sgot\sa)\sjob
             | (?:'ve|\shave)\s(?:never\s(?:worked|had\sa\sjob)|been\sretired)
             | (?: (?:'ve|\shave)\sbeen\s(?:retired|unemployed|jobless|out\sof\s(?:work|a\sjob))
                 | \s(?:haven't|have\snot)\s(?:worked|had\sa\sjob) )
               \s(?: since\s(?!\w+day|last\sweek)[\w'\s]{1,40} | (?:for|in)\s(?:\w+\s){0,4}(?:years?|months?|a\swhile) )
               (?!.*\b(?:before|once|twice|past|back)\b)
             | \sretired\s(?:last\s\w+|in\s(?:19|20)\d\d|(?:\w+\s){1,4}ago)(?!.*\b(?:but|then|from|started|took)\b) )
        (?:\s(?:right\snow|now|currently|at\s(?:the\smoment|present|all|this\s\w+)|these\sdays|any\s?more))*
        (?:$|[.,!;—]|\s(?:and|so|because|but|or\s(?:any\s)?(?:kids|children))\b)
      - |-
        ^(?:(?:no|oh|um|uh|well|currently),? )*(?:retired|unemployed|no job|not working)(?: now| at the moment)?[.!]*$
    true_if_said:
      - |-
        (?x) \bi(?:'m|\sam)?\s(?:(?:still|also|now|currently|do|only|just)\s)*
          (?: work(?:ing)?\b(?!\s(?:out|on\s(?:my|it)|in\s(?:the|my)\s(?:garden|yard))) | (?:self.)?employed
            | teach\b | freelanc | consult | drive\sfor
            | (?:run|own)\s(?:a|my\sown)\s\w*\s?(?:business|shop|store|company) )
      - |-
        \bi(?: have|'ve got| do have) (?:a|two|three) (?:[\w-]+ )?jobs?\b|\bmy (?:current|new|day) job\b
      - \bmy (?:job|boss) is\b|\bwent back to work\b|\bi'm on (?:\w+ )?(?:leave|vacation|sabbatical|strike)\b
      - \b(?:but|and)\b(?:(?!\b(?:s?he|they|my|was|worked|looking)\b).)*\b(?:part.time|on the side|odd jobs|gigs?)\b
  has-children:
    means: has children
    false_if_said:
      - |-
        (?x) ^(?:(?!\b(?:if|unless|when\w*|until|before|that|like|sa(?:id|ys?|ying)|told|tells?|thinks|thought
          |(?:they|people)\sthink|assume\w*|imagine|suppose|wish|first|ex|then|\w+days?|weekends?|weeks?|school|work
          |pretend\w*|here|street|building|neighborhood|church)\b|["“]).)*?
        \b(?:i|we)
          (?: (?: \s(?:(?:actually|still|just)\s)?(?:don't|do\snot)\s(?:actually\s)?have | \shaven't\s(?:got|had)
                | (?:'ve|\shave)?\snever\s(?:had|did\shave) | \s(?:chose|decided)\snot\sto\shave
                | \s(?:could\snever|were\snever\sable\sto|was\snever\sable\sto)\shave )
              \s(?:a\s(?:job|partner|wife|husband)\sor\s)?(?:any\s)?
            | (?:\shave|'ve\sgot|\shave\sgot)\s(?:no\s(?:job|partner|wife|husband)\s(?:and|or)\s)?(?:no|zero)\s
            | (?: (?:'m|\sam|'re|\sare)\s(?:not\s)?\w+ | \slive\salone | \snever\s(?:got\s)?married )
              \sand\s(?:have\sno|don't\shave(?:\sany)?|never\shad(?:\sany)?)\s )
          (?:kids|children)(?:\s(?:yet|at\sall|of\s(?:my|our)\sown|myself|ourselves|either|though))*
        (?!.*\b(?:at\shome|in\sthe\shouse|living|then|until|said|says)\b)
        (?:$|[.,!;—]|\s(?:and|so|because|but|or\s(?:anything|pets|a\s\w+))\b)
      - |-
        (?x) ^(?:(?: no|nope|oh|um|uh|well|and|so|with|i'm|i\sam|we're|it's|just|me|us|single|never|married|divorced
          | my\s(?:wife|husband|partner|dog|cat) | i\slive\salone | no\s(?:wife|husband|partner|spouse) ),?\s)*
        (?: no\s(?:kids|children) | never\shad\s(?:any\s)?(?:kids|children) | don't\shave\s(?:any\s)?(?:kids|children)
          | (?:i'm|i\sam|we're|we\sare)\s(?:childless|child.?free|not\s(?:a\sparent|parents)) )
        (?:\s(?:yet|at\sall|for\s(?:me|us)|of\smy\sown|by\schoice|though))*
        (?:[.!]*$|,\s(?:no|never|just)\s)
    true_if_said:
      - \b(?:my|our) (?:(?:own|two|three|four|little|baby|\w+est|\w+er) )?(?:kids?|child|children|sons?|daughters?)\b
      - |-
        \b(?:i|we)(?: have|'ve got| had| raised) (?:a|one|two|three|four|five|\d) (?:\w+ )?(?:kid|child|son|daughter)
      - \bstep.?(?:kid|child|son|daughter)|\b(?:i|we) (?:\w+ )?(?:adopted|foster)|\b(?:i'm|we're) raising\b
  had-police-contact:
    means: reported police contact
    false_if_no: [police-contact]
    about: [police-contact]
    false_if_said:
      - |-
        (?x) ^(?:\w+,\s)*i(?:'ve|\shave)?\snever\s(?:really\s)?(?:had\s(?:any\s)?(?:contact|dealings)|dealt)
        \swith\s(?:the\spolice|the\scops|police|them)(?:\sat\sall|\smyself)?[.!]*$
    true_if_said:
      - (?<!never )(?<!never been )\b(?:pulled (?:me )?over|(?:got|was) (?:stopped|arrested)|i called|ticket|one time)\b
  uses-social-media:
    means: uses social media
    false_if_no: [social-media]
    about: [social-media]
    false_if_said:
      - |-
        ^(?:\w+, )*(?:i (?:don't|do not|never) (?:use|do|have)|i'm not on) (?:any )?social media(?: at all)?[.!]*$
    true_if_said:
      - \b(?:i use|i'm on|i post|i check|except|only|just) (?:\w+ )?(?:facebook|instagram|tiktok|twitter|reddit)
  saves:
    means: saves
    false_if_no: [saving]
    about: [saving]
    false_if_said:
      - |-
        ^(?:\w+, )*(?:i|we) (?:don't|can't|never) save(?: any(?:thing| money)?)?(?: at all)?[.!]*$
    true_if_said:
      - \b(?:i|we) (?:do |try to )?(?:save|put|set aside)\b|\b401
  has-ever-worked:
    means: has ever worked
    false_if_said:
      - &never-worked |-
        (?x) ^(?:(?:no|oh|um|uh|well|so|actually|honestly),?\s)*(?:i(?:'ve|\shave)?\s)?never
        \s(?:worked|had\sa\s(?:paid\s|paying\s)?job|been\semployed)(?:\s(?:for\spay|at\sall|in\smy\slife))*[.!]*$
    true_if_said:
      - \bi (?:work|worked|used to work|retired)\b|\bmy (?:first |last |old )?(?:job|boss|career)\b|\bi'm retired\b
  worked-past-year:
    means: worked in the past year
    false_if_no: [weeks-worked]
    about: [job-hours, occupation, weeks-worked]
    false_if_said:
      - *never-worked
      - ^(?:\w+, )*(?:zero|0|no) weeks[.!]*$
    true_if_said:
      - \bi work\b|\b(?!zero|no|0)\w+ weeks\b
  worked-recently:
    means: worked recently
    false_if_no: [worked-last-week]
    about: [job-hours, occupation, worked-last-week]
    false_if_said:
      - *never-worked
    true_if_said:
      - \bi work\b|\b(?:last month|weeks ago|on vacation|on leave)\b
  born-in-us:
    means: born in the US
    false_if_no: [born-in-us]
    about: [born-in-us]
    false_if_said:
      - ^(?:\w+, )*i (?:wasn't|was not) born (?:here|in the (?:us|u\.s|united states|states))\b
  not-student:
    means: not now a student
    false_if_yes: [student]
  independent-or-other:
    means: independent or other
    about: [party]
    false_if_said:
      - |-
        (?x) ^(?:\w+,\s)*(?:i'd\ssay\s)?(?:(?:i'm|i\sam|i\s(?:consider|call)\smyself)\s)?
        (?:(?:a|very|pretty|fairly|strong|lifelong|registered|proud|moderate|staunch|weak|definitely)\s)*
        (?:democrat|republican)(?:$|[.,!;]|\sand\b)
    true_if_said:
      - \b(?:independent|neither|libertarian|green|unaffiliated|no party|lean|in the middle|on paper|but|depends)
  mother-worked:
    means: mother worked
    false_if_no: [mother-worked]
    about: [mother-worked]
    false_if_said:
      - ^(?:\w+, )*(?:she|my mo(?:m|ther)) (?:never worked|didn't work|was a (?:homemaker|stay.at.home mom))[.!]*$
    true_if_said:
      - \bshe (?:also |later )?(?:worked|went back|got a job|taught|cleaned)\b
  father-worked:
    means: father worked
    false_if_no: [father-worked]
    about: [father-worked]
    false_if_said:
      - ^(?:\w+, )*(?:he|my (?:dad|father)) (?:never worked|didn't work|couldn't work)[.!]*$
    true_if_said:
      - \bhe (?:also |later )?(?:worked|went back|got a job|taught|drove)\b

# A match in known_if_said replaces the question, so it must answer all of it: a party with its strength, a divorce with
# who lives there now. Each pattern starts at the sentence's first word, which keeps out reported and imagined speech.
questions:
  - id: life-story
    block: Life history
    seconds: 625
    topic: life story
    priority: 1
    text: >-
      Let's begin with your own story, with room for childhood, school, family, relationships and the big events.
      Starting from your earliest years, how did you get to where you are today?
    simpler: What has your life been like, from when you were little up to now?
    aim: The whole life so far, in order, with early years, schooling, family, relationships and major events.
    probes:
      - What was home like when you were small?
      - What do you remember about your school years?
      - How did you start out as an adult?
      - Which event of your adult life stands out most?
  - id: turning-point
    block: Life history
    seconds: 235
    topic: turning points
    priority: 1
    text: >-
      Has there been a moment when your life could have gone more than one way, and the way it went shaped who you
      are? If so, tell me that story from the beginning.
    simpler: Was there ever a big moment or decision that changed the path of your life?
    aim: One crossroads, told in full, with the options there were and the mark it left.
    probes:
      - What other paths have been open to you along the way?
      - Where might you be today if things had gone differently?
      - Who has had a hand in the direction your life took?
  - id: turning-choice
    block: Life history
    seconds: 50
    topic: turning points
    priority: 2
    only_if: named-turning-point
    text: Thinking of a turn your life has taken, how far did it come about by choice rather than by chance?
    simpler: How much of that change in your life was up to you?
    aim: Whether the turn was decided on or came about unplanned.
    probes:
      - What was going through your mind at the time?
      - When did you realize that things had changed?
  - id: turning-help
    block: Life history
    seconds: 40
    topic: turning points
    priority: 3
    only_if: named-turning-point
    text: At a crossroads like that, what difference, if any, would help from a person or an organization have made?
    simpler: How might things have gone back then if someone had been there to help you?
    aim: Whether help from outside could have changed the outcome.
    probes:
      - What support was within reach back then?
      - What would you have wanted to know at that point?
  - id: family
    block: Family and close ties
    seconds: 310
    topic: family
    priority: 1
    text: >-
      Now I'd like to hear about the people in your life. Who is in your family today, counting a partner or children
      if you have them?
    simpler: Who are the people you call family these days?
    aim: The relatives who matter now, with any partner and children, and what those ties are like.
    probes:
      - Who, if anyone, do you feel closest to?
      - What was your last time with family like?
      - How have your family ties changed over the years?
      - What does the word family mean to you?
  - id: other-relatives
    block: Family and close ties
    seconds: 25
    topic: family
    priority: 3
    text: Which close relatives, if any, haven't we talked about yet?
    simpler: Who else in your family, if anyone, would you like to mention?
    aim: Close relatives not yet mentioned, and how the person gets along with them.
    probes:
      - How do you get along with the rest of your family?
      - How much contact do you have with your wider family?
  - id: close-people
    block: Family and close ties
    seconds: 80
    topic: friends
    priority: 2
    text: >-
      Apart from relatives, who has an important place in your life, whether a friend, a romantic partner or anyone
      else?
    simpler: Which people outside your family mean a lot to you?
    aim: The people outside the family who count, and why.
    probes:
      - How do you tend to meet people?
      - Who would you call if you needed a hand?
  - id: neighborhood
    block: Neighborhood
    seconds: 105
    topic: neighborhood
    priority: 1
    text: Let's turn to where you live. If you took me on a walk around the area, what would I notice?
    simpler: What is it like on the streets around your home?
    aim: A rounded picture of the place and its surroundings.
    probes:
      - How did you come to live there?
      - What are the people around there like?
      - How has the area changed in your time there?
  - id: neighborhood-safety
    block: Neighborhood
    seconds: 40
    topic: neighborhood
    priority: 2
    text: How safe or unsafe do you feel there?
    simpler: How much, if at all, do you worry about crime or danger near your home?
    aim: How safe the person feels near home, and on what grounds.
    probes:
      - What have you seen or heard that gives you that feeling?
      - What is it like there after dark?
  - id: neighborhood-good-bad
    block: Neighborhood
    seconds: 40
    topic: neighborhood
    priority: 2
    text: What are the good and the bad sides of living there?
    simpler: What do you like or dislike about your area?
    aim: What the person gains and puts up with by living there.
    probes:
      - What would you miss if you moved away?
      - What would you change about the place, if anything?
  - id: household
    block: Household roster
    seconds: 80
    type: factual
    topic: household
    priority: 1
    text: >-
      Now a few questions about your home. Does anyone live with you at the moment, counting guests on a short stay?
      If so, tell me who they are.
    simpler: Is anybody else staying in your home right now, even just for a little while?
    aim: Each person now sharing the home, including short-stay guests.
    probes:
      - Counting you, how many people slept there last night?
  - id: household-temporary
    block: Household roster
    seconds: 10
    type: factual
    topic: household
    priority: 3
    only_if: lives-with-others
    text: If you share your home, which of the others are there only for a while rather than for good?
    simpler: Which of the people in your home, if any, plan to move out before long?
    aim: Which housemates are temporary and which permanent.
    probes:
      - Who do you expect to be living there a year from now?
  - id: household-overnight
    block: Household roster
    seconds: 10
    type: factual
    topic: household
    priority: 3
    text: Is there anyone who stays over at your place from time to time?
    simpler: Does anybody sleep at your home now and then, without living there?
    aim: Anyone who sleeps there now and then.
    probes:
      - Who was the last visitor to spend the night, if anyone?
  - id: household-away
    block: Household roster
    seconds: 10
    type: factual
    topic: household
    priority: 3
    text: Is anyone who usually lives with you away right now, say traveling, at school or in the hospital?
    simpler: Is someone from your household sleeping somewhere else these days, on a trip for example?
    aim: Usual members of the home who are elsewhere for now.
    probes:
      - Who, if anyone, is due to come back home?
  - id: typical-week
    block: Daily routine
    seconds: 105
    topic: routine
    priority: 1
    text: I'd like to get a feel for your everyday life. How does an ordinary week go for you?
    simpler: What do you usually do with your days, from Monday to Sunday?
    aim: The pattern of a normal week, and how its days differ.
    probes:
      - How did yesterday go, from morning to night?
      - Which day is least like the others?
      - Which part of the week do you look forward to?
  - id: job-hours
    block: Daily routine
    seconds: 105
    topic: work
    priority: 1
    only_if: has-job
    text: >-
      If you have a job at the moment, or more than one, what does your working week look like? I'd like to hear the
      kind of work, and the days and hours.
    simpler: What do your days on the job look like in a normal week, if you work?
    aim: For each current job, the kind of work and its days and hours.
    probes:
      - When does a working day start and end for you?
      - How does work fit in with the rest of your life?
  - id: commitments
    block: Daily routine
    seconds: 80
    topic: routine
    priority: 3
    text: What other regular commitments or duties, if any, take up your time?
    simpler: What else, if anything, do you have to do most weeks?
    aim: Standing obligations that have not come up yet.
    probes:
      - Who relies on you from week to week, if anyone?
      - How much time is left over for yourself?
  - id: routine-changes
    block: Daily routine
    seconds: 80
    topic: routine
    priority: 2
    text: How has your daily routine changed lately, if at all?
    simpler: What, if anything, do you do differently day to day than you did a few months ago?
    aim: Recent changes to the everyday pattern, and their causes.
    probes:
      - What did your days look like a year ago?
      - How well does your present routine suit you?
  - id: children-routine
    block: Daily routine
    seconds: 80
    topic: children
    priority: 2
    only_if: has-children
    text: If you have children in school, how does a school day go for them, including the hours after class?
    simpler: What do any school-age kids of yours do on a weekday, from morning to bedtime?
    aim: The children's school-day timetable and after-school activities.
    probes:
      - What are mornings like in your home?
      - What part do you play in their day?
  - id: police-contact
    block: Police and justice
    seconds: 80
    topic: police
    priority: 1
    text: >-
      I'd like to move to a different subject. Have you ever had any contact with the police, of any kind? If so, tell
      me what happened.
    simpler: Have you ever dealt with a police officer, for any reason at all?
    aim: The person's own dealings with the police, with a concrete episode.
    probes:
      - How do you feel when you see an officer?
      - What has shaped your impression of the police?
  - id: police-other
    block: Police and justice
    seconds: 40
    topic: police
    priority: 3
    only_if: had-police-contact
    text: What other encounters with the police, if any, have stayed with you?
    simpler: What other times, if any, do you remember dealing with an officer?
    aim: Any further encounters that the person remembers.
    probes:
      - How would you describe the way officers have treated you?
      - How have your dealings with them varied from one time to another?
  - id: arrests
    block: Police and justice
    seconds: 40
    topic: police
    priority: 2
    text: Have you, or has anyone close to you, ever been arrested? If so, tell me as much as you'd like.
    simpler: Have the police ever taken you into custody, or someone you're close to?
    aim: Arrests of the person, relatives, friends or others close to them.
    probes:
      - What have you seen of the courts, if anything?
      - What mark, if any, has the justice system left on your life?
  - id: voting
    block: Politics
    seconds: 80
    topic: politics
    priority: 1
    text: >-
      Let's talk about politics. Some people vote in every election, some now and then, and some never. How is it for
      you?
    simpler: How often, if ever, do you cast a ballot?
    aim: How regularly the person votes, and why.
    probes:
      - What decides whether you vote in a given election?
      - What do you remember about the last election day?
  - id: political-views
    block: Politics
    seconds: 310
    topic: politics
    priority: 1
    text: In your own words, where do you stand politically?
    simpler: What do you believe about how the country should be run?
    aim: Political outlook in the person's own terms, and where it comes from.
    probes:
      - Which public issue matters most to you?
      - What experience has done most to shape your politics?
      - What part do you think government should play in people's lives?
      - Where do you differ from the people around you politically?
  - id: political-change
    block: Politics
    seconds: 115
    topic: politics
    priority: 2
    text: How have your political views changed in recent years, if at all?
    simpler: What, if anything, do you think differently about in politics than you did a few years ago?
    aim: Whether the outlook has shifted of late, and what moved it.
    probes:
      - Which recent event has made you think the hardest?
      - What would it take to change your mind on an issue?
      - How would your younger self see your views today?
  - id: blm-life
    block: Race and policing
    seconds: 105
    topic: race
    priority: 2
    text: >-
      The next few questions are about race and policing. How, if at all, have the issues raised by the Black Lives
      Matter movement touched your own life?
    simpler: What difference, if any, have the things Black Lives Matter talks about made to you personally?
    aim: How near those issues have come to the person's own life.
    probes:
      - What do you remember about first hearing of the movement?
      - How has it shown up where you live, if at all?
  - id: blm-views
    block: Race and policing
    seconds: 105
    topic: race
    priority: 2
    text: What is your own view of the concerns that the movement raises?
    simpler: What do you think of what Black Lives Matter is saying?
    aim: What the person thinks of those concerns, and why.
    probes:
      - What has led you to see it that way?
      - What, if anything, would you change about policing?
  - id: race-views
    block: Race and policing
    seconds: 105
    topic: race
    priority: 1
    text: More broadly, what are your thoughts these days about race in the United States?
    simpler: How do you think things are going between people of different races in this country?
    aim: The person's present thinking on race in the country.
    probes:
      - What part, if any, does race play in your daily life?
      - How do race relations now compare with when you were younger?
      - Where do you think the country is heading on this?
  - id: race-response
    block: Race and policing
    seconds: 50
    topic: race
    priority: 3
    text: >-
      When racism and policing drew more public attention, some people kept their thoughts private, some talked about
      it, and some demonstrated. What did you do?
    simpler: How did you react back when racism and the police were in the news a lot?
    aim: The person's own response, from silence to protest.
    probes:
      - What lay behind the way you responded?
      - Looking back, how do you feel about that period?
  - id: race-circle
    block: Race and policing
    seconds: 80
    topic: race
    priority: 3
    text: How did your friends and relatives respond during that time?
    simpler: What did the people close to you say or do back then?
    aim: How the people around the person reacted.
    probes:
      - Which conversation from then do you remember, if any?
      - What effect, if any, did it have on your relationships?
  - id: health
    block: Health
    seconds: 80
    topic: health
    priority: 1
    text: Now I'd like to ask about your well-being. How would you describe your health these days?
    simpler: How are you doing physically right now?
    aim: General health, in the person's own words.
    probes:
      - How do you feel physically on an ordinary day?
      - How does your health compare with five years ago?
  - id: health-habits
    block: Health
    seconds: 65
    topic: health
    priority: 2
    text: What makes it easier or harder for you to stay healthy?
    simpler: What helps you take care of your body, or gets in the way?
    aim: The things that support health and those that get in its way.
    probes:
      - What do you do to look after your body?
      - Which habit would you change, if any?
  - id: health-events
    block: Health
    seconds: 80
    topic: health
    priority: 2
    text: >-
      Over the past two years, what major changes in your health have there been, if any, such as a diagnosis, an
      injury, pain or a condition getting worse?
    simpler: What serious illnesses or injuries, if any, have started or gotten worse for you in the last two years?
    aim: Diagnoses, injuries, pain or worsening illness in the last two years.
    probes:
      - What was your last visit to a doctor for?
      - What, if anything, are you keeping an eye on medically?
  - id: health-limits
    block: Health
    seconds: 50
    topic: health
    priority: 2
    text: >-
      How, if at all, does your health limit what you can do, whether that's working, caring for others or anything
      else?
    simpler: Which things, if any, are hard for you to do because of your health?
    aim: Any limits that health puts on work, parenting or other activities.
    probes:
      - Which everyday tasks take the most out of you?
      - What adjustments, if any, have you made for your health?
  - id: health-others
    block: Health
    seconds: 80
    topic: health
    priority: 2
    text: How, if at all, has the health of someone close to you affected your life?
    simpler: What has it meant for you if someone you care about has been sick?
    aim: Whether another person's illness has weighed on them.
    probes:
      - What experience, if any, do you have of looking after someone?
      - Who steps in when someone close to you is sick?
  - id: care-access
    block: Health
    seconds: 80
    topic: health
    priority: 2
    text: >-
      How easy or hard is it for you and your close family to get medical care, thinking also of any times you went
      without?
    simpler: How much trouble, if any, do you or your family have getting to see a doctor?
    aim: Access to care, and any needed care that was missed.
    probes:
      - Where do you go first when you need treatment?
      - What happened the last time you tried to get an appointment?
  - id: other-care
    block: Health
    seconds: 80
    topic: health
    priority: 3
    text: >-
      Some people turn to care outside mainstream medicine, such as traditional, Indigenous or home remedies. What
      experience, if any, have you or your family had with that?
    simpler: >-
      Which treatments that don't come from a regular doctor, like herbs or healers, has your family tried, if any?
    aim: Use of traditional, Indigenous or informal care by the person or family.
    probes:
      - What did your family do for illness when you were young?
      - How do you decide whether a remedy is worth trying?
  - id: tobacco-alcohol
    block: Health
    seconds: 80
    topic: alcohol and drugs
    priority: 2
    text: Some people smoke or drink to get through hard times, and others don't. How has it been for you?
    simpler: What part, if any, do cigarettes or alcohol play for you in difficult times?
    aim: Whether tobacco or alcohol serves as a way to cope.
    probes:
      - What place, if any, does drinking have in an ordinary week?
      - What is your history with tobacco, if any?
  - id: drugs
    block: Health
    seconds: 80
    topic: alcohol and drugs
    priority: 2
    text: >-
      What about using prescription medicines, painkillers, cannabis or other drugs to cope? If you have, I'd like to
      hear about the most recent time.
    simpler: Have you taken pills, marijuana or any other drug to help you deal with things?
    aim: Whether medicines or drugs serve as a way to cope, and the latest occasion if so.
    probes:
      - How do you feel about taking something to get through a rough patch?
      - How has that changed over your life, if at all?
  - id: medical-costs
    block: Health
    seconds: 80
    topic: health
    priority: 2
    text: How is your household managing its medical needs right now, including paying for them?
    simpler: How do the people in your home get by with doctors' bills and medicine these days?
    aim: How medical needs are being met and paid for.
    probes:
      - What health coverage do you have, if any?
      - What part does cost play in your decisions about care?
  - id: vaccines
    block: Health
    seconds: 50
    topic: vaccines
    priority: 2
    text: How do you feel about vaccines?
    simpler: What do you think of getting shots to prevent diseases?
    aim: The person's attitude to vaccination.
    probes:
      - What did you decide the last time you were offered one?
      - What do you weigh when a vaccine is recommended?
  - id: vaccine-trust
    block: Health
    seconds: 80
    topic: vaccines
    priority: 3
    text: When it comes to vaccines, which people or sources do you trust?
    simpler: Whose advice do you believe about getting shots?
    aim: The sources the person believes about vaccines.
    probes:
      - What makes a source believable to you?
      - What do you do when you hear conflicting advice?
  - id: mood
    block: Emotional life, faith, social media
    seconds: 115
    topic: emotions
    priority: 1
    text: Let's turn to your inner life. How have you been feeling over the past year?
    simpler: What has your mood been like in the last twelve months?
    aim: Mood and emotional state over the last twelve months.
    probes:
      - When were you at your happiest this year?
      - What tends to affect your mood?
      - How have the last couple of weeks been?
  - id: hard-time
    block: Emotional life, faith, social media
    seconds: 80
    topic: emotions
    priority: 2
    text: If there was a time in the past year that was emotionally hard for you, what happened?
    simpler: What was the most upsetting stretch of the last twelve months for you, if there was one?
    aim: One particular hard episode of the past year.
    probes:
      - What helps you through a difficult day?
      - Who do you talk to when things are heavy, if anyone?
  - id: mental-health
    block: Emotional life, faith, social media
    seconds: 80
    topic: emotions
    priority: 2
    text: What experience, if any, have you had with depression, anxiety or anything like them?
    simpler: When, if ever, have you felt very low or very worried for a long time?
    aim: Any depression, anxiety or similar trouble.
    probes:
      - How can you tell when you're not doing well?
      - What do you think about counseling or therapy?
  - id: family-mood
    block: Emotional life, faith, social media
    seconds: 50
    topic: emotions
    priority: 3
    text: How have the people in your family been doing emotionally?
    simpler: What has the mood been like among your relatives?
    aim: The emotional state of relatives.
    probes:
      - How do feelings get talked about in your family?
      - Who has been on your mind lately, if anyone?
  - id: faith
    block: Emotional life, faith, social media
    seconds: 155
    topic: religion
    priority: 1
    text: What place, if any, does religion or spirituality have in your life?
    simpler: How much, if at all, do faith or spiritual beliefs matter to you?
    aim: What faith or spiritual life means to the person, and how it is practiced.
    probes:
      - What beliefs were you raised with?
      - How have your beliefs developed since then?
      - Which practices or rituals, if any, do you keep?
  - id: social-media
    block: Emotional life, faith, social media
    seconds: 115
    topic: social media
    priority: 2
    text: Do you use social media at all? If so, tell me how you use it to keep up with people.
    simpler: Are you ever on sites or apps like Facebook, Instagram or TikTok?
    aim: Whether and how social media is used to stay in touch.
    probes:
      - What is your main way of staying in touch with people?
      - What do you make of the time people spend online?
      - What is it like for you to be away from your phone?
  - id: social-media-support
    block: Emotional life, faith, social media
    seconds: 50
    topic: social media
    priority: 3
    only_if: uses-social-media
    text: In hard times, how have you used social media, if at all, to find comfort or help with money?
    simpler: What support, if any, have you looked for on sites like Facebook during a rough patch?
    aim: Whether social media has been a source of comfort or funds.
    probes:
      - How do you decide what to share online?
      - How do you react when others ask for help online?
  - id: stress
    block: Emotional life, faith, social media
    seconds: 50
    topic: emotions
    priority: 2
    text: How have stress and worry, and the way you handle them, changed for you lately, if at all?
    simpler: What is different, if anything, about the pressure you've been under recently?
    aim: Recent changes in stress, worry and coping.
    probes:
      - What is your biggest source of pressure right now, if any?
      - What do you do to unwind?
  - id: household-again
    block: Household re-check
    seconds: 25
    type: factual
    topic: household
    priority: 3
    text: >-
      Before we get to money, I need to be sure about your household, so forgive me for going over old ground. Who
      lives in your home right now?
    repeats: household
    confirm: >-
      Before we get to money, let me double-check something we covered earlier. Is anyone missing from what you told
      me about who lives in your home?
    simpler: Can you name everybody who shares your home these days, if anyone does?
    aim: A confirmed list of who lives in the home.
    probes:
      - Who else uses your address as their own, if anyone?
  - id: household-young
    block: Household re-check
    seconds: 10
    type: factual
    topic: household
    priority: 3
    text: Are there any babies or small children living in your home?
    simpler: Do any very young kids live with you?
    aim: Whether infants or young children live there.
    probes:
      - How old is the youngest person in the home?
  - id: household-away-again
    block: Household re-check
    seconds: 10
    type: factual
    topic: household
    priority: 3
    text: Just to be sure, is anyone who normally lives there staying somewhere else for now?
    repeats: household-away
    confirm: I asked earlier about anyone who usually lives with you but is away. Does your answer still stand?
    simpler: Is somebody from your household sleeping at another place these days?
    aim: A second check for usual residents who are away.
    probes:
      - Who keeps a bed there while living elsewhere, if anyone?
  - id: household-lodgers
    block: Household re-check
    seconds: 10
    type: factual
    topic: household
    priority: 3
    text: Does anyone live there as a lodger or as live-in help?
    simpler: Is somebody renting a room in your home, or living there to work for you?
    aim: Any paying residents or live-in employees.
    probes:
      - Who in the home, if anyone, is there under a rental or work arrangement?
  - id: household-bills
    block: Household re-check
    seconds: 5
    type: factual
    topic: money
    priority: 3
    text: Who pays toward the housing costs and other household bills?
    simpler: Whose money covers things like the rent or mortgage and the electricity?
    aim: Who shares the cost of housing and bills.
    probes:
      - How are those bills divided, if at all?
  - id: biggest-expenses
    block: Spending, saving, debt
    seconds: 50
    type: factual
    topic: money
    priority: 2
    text: Now let's talk about your budget. Rough answers are fine. What were your biggest expenses last month?
    simpler: What did most of your money go to last month?
    aim: The largest items of last month's spending.
    probes:
      - Which single bill was the largest?
  - id: total-spending
    block: Spending, saving, debt
    seconds: 50
    type: factual
    topic: money
    priority: 2
    text: >-
      About how much did your household spend in all last month? If that was unusual, tell me what a normal month
      looks like too.
    simpler: Adding everything up, roughly how many dollars did you and those you live with pay out last month?
    aim: Last month's total spending, whether it was typical, and if not the usual sum and what it goes to.
    probes:
      - What would be your best guess at the total?
      - How did that compare with a typical month?
  - id: own-or-rent
    block: Spending, saving, debt
    seconds: 50
    type: factual
    topic: money
    priority: 1
    text: Do you own your home, rent it, or have some other arrangement?
    simpler: Who does the place you live in belong to?
    known_if_said:
      - |-
        (?x) ^(?:(?:now|today|these\sdays),?\s)?
        (?!.*\b(?:but|though|although|until|not|used\sto)\b|.*n't\b)
        (?:i|we|my\s(?:wife|husband|partner)\sand\si)\s(?:(?:now|still|currently)\s)?(?:own|rent)\s
        (?: (?:my|our)\s(?:own\s)?(?:home|house|apartment|condo)
          | the\s(?:home|house|apartment|condo|place)\s(?:i|we)\slive\sin )
        (?:\s(?:now|outright|these\sdays))?(?:$|,|\sand\s)
    aim: Whether the home is owned or rented.
    probes:
      - Whose name is on the deed or the lease?
  - id: seasonal-costs
    block: Spending, saving, debt
    seconds: 50
    topic: money
    priority: 3
    text: How do your expenses rise and fall over the year, with things like seasons, holidays or special occasions?
    simpler: At which times of year, if any, do you spend more or less than usual?
    aim: How spending varies through the year.
    probes:
      - Which month tends to cost you the most?
      - How do you plan for the pricier times, if at all?
  - id: unusual-costs
    block: Spending, saving, debt
    seconds: 40
    topic: money
    priority: 3
    text: Think of the last expense you had that was out of the ordinary. How did you cover it?
    simpler: The last time you had to pay for something you don't normally pay for, where did the money come from?
    aim: How a recent unusual cost was paid for.
    probes:
      - How much warning did you have?
      - What effect did it have on the rest of your budget?
  - id: saving
    block: Spending, saving, debt
    seconds: 80
    topic: money
    priority: 2
    text: Do you put any money aside, in a bank or any other way? If so, tell me how you go about it.
    simpler: Do you keep some of your money for later, instead of spending it all?
    aim: Whether the person saves, and where or how.
    probes:
      - What makes saving easier or harder for you?
      - What did you learn about saving when you were growing up?
  - id: saving-purpose
    block: Spending, saving, debt
    seconds: 80
    topic: money
    priority: 3
    only_if: saves
    text: If you've saved anything in the past year, what was it for?
    simpler: What do you plan to do with any money you put away in the last twelve months?
    aim: What savings were meant for, such as a large purchase or a cushion.
    probes:
      - How far along are you toward what you have in mind?
      - What would lead you to dip into savings?
  - id: debts
    block: Spending, saving, debt
    seconds: 50
    topic: money
    priority: 2
    text: >-
      What debts, if any, are you paying off, counting student loans, credit cards, money owed to family or friends,
      and anything else?
    simpler: What money, if any, do you owe right now?
    aim: All the debts now being repaid.
    probes:
      - How do you feel about borrowing?
      - What share of your money, if any, goes to repayments?
  - id: short-of-money
    block: Spending, saving, debt
    seconds: 65
    topic: money
    priority: 2
    text: >-
      In the past year, were there times when there wasn't enough money for a bill or something you needed? If so,
      tell me about one.
    simpler: In the last twelve months, were you ever unable to afford something you had to pay for?
    aim: Times in the past year when a need or bill could not be paid.
    probes:
      - How do you decide what gets paid first?
      - What is the end of the month like for you?
  - id: occupation
    block: Work and earnings
    seconds: 155
    topic: work
    priority: 1
    only_if: has-ever-worked
    text: >-
      Let's turn to work. If you've ever had a paid job, what is your current or most recent line of work?
    simpler: What kind of job is your current or latest one?
    aim: The present or last occupation, what the work is and its main tasks.
    probes:
      - Which tasks have taken up most of your working time?
      - What has steered the course of your working life?
      - Which day at work has stayed in your memory?
  - id: union
    block: Work and earnings
    seconds: 40
    type: factual
    topic: work
    priority: 3
    only_if: has-ever-worked
    text: >-
      In your current or most recent job, if you've had one, has a union or an employee association contract covered
      you?
    simpler: Was there a union that bargained over your pay at your latest job, counting one you have now?
    known_if_said:
      - |-
        (?x) ^(?:(?:now|today|these\sdays),?\s)?
        (?!.*\b(?:but|though|although|until|not|used\sto)\b|.*n't\b)
        (?: i(?:'m|\sam)\s(?:still\s)?a\s(?:proud\s)?union\s(?:electrician|carpenter|plumber|welder|nurse|teacher)
          | my\s(?:current\s)?job\sis\s(?:a\sunion\sjob|unionized|covered\sby\sa\sunion\scontract)
          | i(?:'m|\sam)\s(?:in|a\smember\sof)\s(?:a|the)\sunion\sat\s(?:work|my\sjob)
          | i(?:'ve|\shave)\sa\sunion\sjob )
        (?:\snow)?(?:$|,|\sand\s)
    aim: Whether a collective agreement covered that job.
    probes:
      - Who negotiated the pay and terms there?
  - id: weeks-worked
    block: Work and earnings
    seconds: 40
    type: factual
    topic: work
    priority: 2
    text: >-
      Did you work for pay at any time in the past twelve months? If so, tell me roughly how many weeks, counting
      short weeks, paid leave and military duty.
    simpler: Have you had any paid job in the last year, even a short one?
    aim: The number of weeks worked in the past year.
    probes:
      - Out of fifty-two weeks, about how many were paid ones?
  - id: weekly-hours
    block: Work and earnings
    seconds: 15
    type: factual
    topic: work
    priority: 2
    only_if: worked-past-year
    text: If you worked in the past year, about how many hours a week did you usually put in?
    simpler: How long was your normal working week over the last twelve months, in hours?
    aim: Usual hours of work in a week.
    probes:
      - What did the hours add up to in your last full working week?
  - id: worked-last-week
    block: Work and earnings
    seconds: 15
    type: factual
    topic: work
    priority: 2
    text: In the last seven days, did you do any work for pay, even for an hour? Being on leave from a job counts too.
    simpler: Did you have any paid work this past week, counting a job you were taking time off from?
    aim: Whether there was any paid work in the past seven days.
    probes:
      - When did you last get paid for work, if ever?
  - id: second-job
    block: Work and earnings
    seconds: 25
    type: factual
    topic: work
    priority: 3
    only_if: worked-recently
    text: If you've been working lately, have you had a second job or a business too, counting side work?
    simpler: Have you recently earned money from any other work besides your main job?
    aim: Whether there was a second job, business or side work.
    probes:
      - What do you do on the side for money, if anything?
  - id: job-count
    block: Work and earnings
    seconds: 25
    type: factual
    topic: work
    priority: 3
    only_if: worked-recently
    text: How many jobs, if any, did you have last month, counting side work?
    simpler: How many different paid jobs, big or small, were you holding down a month ago?
    aim: The number of jobs held last month.
    probes:
      - How many different employers or clients paid you?
  - id: earnings
    block: Work and earnings
    seconds: 50
    type: factual
    topic: money
    priority: 2
    only_if: has-job
    text: If you have a job, about how much did you earn from work last month?
    simpler: Roughly what did your work pay you last month?
    aim: The person's own earnings last month.
    probes:
      - What range would your monthly pay fall in?
  - id: pay-frequency
    block: Work and earnings
    seconds: 25
    type: factual
    topic: money
    priority: 3
    only_if: has-job
    text: If you're earning at the moment, how often do you get paid?
    simpler: How much time goes by between your paydays?
    aim: How often pay arrives.
    probes:
      - How long is it from one paycheck to the next?
  - id: household-income
    block: Work and earnings
    seconds: 50
    type: factual
    topic: money
    priority: 1
    text: Counting everyone in your household and every source, about how much money came in last month?
    simpler: If you add up what everybody in your home received last month, roughly what does it come to?
    aim: The income of the whole household last month.
    probes:
      - What would be a rough figure for everyone's income together?
  - id: tax-return
    block: Work and earnings
    seconds: 40
    type: factual
    topic: money
    priority: 3
    text: Did you file a tax return for the most recent tax year?
    simpler: Did you send in your income tax forms the last time they were due?
    aim: Whether the latest tax return was filed.
    probes:
      - What is the latest year you filed for, if any?
  - id: job-tenure
    block: Work and earnings
    seconds: 15
    type: factual
    topic: work
    priority: 3
    only_if: has-job
    text: >-
      If you have a job, how long have you been in it? Tell me too about any benefits, such as health insurance,
      vacation or sick pay.
    simpler: When did you start the job you have now, if you have one?
    aim: Time in the current job, and the benefits it carries.
    probes:
      - In what year did you start there?
      - What does the job provide besides pay, if anything?
  - id: coworkers
    block: Work and earnings
    seconds: 15
    topic: work
    priority: 3
    only_if: has-job
    text: If you have a boss or coworkers, how do you get along with them?
    simpler: What are things like between you and the people you work with?
    aim: Relations with the supervisor and coworkers.
    probes:
      - What is the atmosphere like at work?
      - How do disagreements get handled there?
  - id: schedule-control
    block: Work and earnings
    seconds: 80
    topic: work
    priority: 2
    only_if: has-job
    text: >-
      If you're working, how much say do you have over your hours? I'd also like to know how far ahead you learn them.
    simpler: How far is it up to you when you work?
    aim: How much notice of hours there is, and how much control over them.
    probes:
      - What happens when you need a day off?
      - How does your schedule get decided?
  - id: child-care
    block: Work and earnings
    seconds: 15
    topic: children
    priority: 3
    only_if: has-children
    text: If you have children, how does child care affect your ability to find or keep work, if at all?
    simpler: What difference, if any, does needing someone to watch your kids make to holding a job?
    aim: Whether child care is an obstacle to working.
    probes:
      - What child care have you relied on, if any?
      - What happens when the usual arrangements fall through?
  - id: assistance
    block: Safety net
    seconds: 25
    type: factual
    topic: money
    priority: 2
    text: >-
      Many households get some public support. Does yours receive any, such as food stamps, a housing voucher or
      Supplemental Security Income?
    simpler: Does anybody in your home get help from the government with food, rent or money?
    aim: Which public assistance, if any, the household gets.
    probes:
      - Which programs, if any, are you enrolled in?
  - id: low-income
    block: Safety net
    seconds: 50
    topic: money
    priority: 2
    text: >-
      In the past year, was there a stretch when your income was unusually low? If so, tell me all the ways you got
      by.
    simpler: In the last twelve months, did you ever have much less money coming in than normal?
    aim: Any spell of low income in the past year, and every means of getting through it.
    probes:
      - How steady is the money that comes in?
      - What would you cut back on first in a lean month?
  - id: emergency-cost
    block: Safety net
    seconds: 50
    topic: money
    priority: 1
    text: Suppose an unexpected bill for four hundred dollars arrived tomorrow. How would you handle it?
    simpler: What would you do if you suddenly had to pay four hundred dollars?
    aim: Whether a sudden cost of $400 could be met, and from what.
    probes:
      - Where could you turn if the cash wasn't there?
      - How long would it take you to make that money back?
  - id: finances
    block: Safety net
    seconds: 105
    topic: money
    priority: 1
    text: All in all, how do you feel about your financial situation?
    simpler: How are things going for you with money?
    aim: The person's overall feeling about their finances.
    probes:
      - How does it compare with what you once expected?
      - What would having enough look like for you?
  - id: marital-status
    block: Demographics
    seconds: 40
    type: factual
    topic: marriage
    priority: 1
    text: >-
      Now for some quick background questions. Which fits you best: married, living with a partner, widowed,
      divorced, separated or never married?
    simpler: What is your situation right now when it comes to marriage or living with a partner?
    known_if_said:
      - |-
        (?x) ^(?:(?:now|today|these\sdays),?\s)?
        (?!.*\b(?:but|though|although|until|not|used\sto)\b|.*n't\b)
        (?!.*\b(?:divorc|separat|widow|died|passed|twice|times|before))
        (?: (?:i(?:'ve|\shave)|(?:we|my\s(?:wife|husband)\sand\si)(?:'ve|\shave))\sbeen\s(?:happily\s)?married
            \s(?:to\smy\s(?:wife|husband)\s)?(?:since\s\d{4}|(?:for\s)?(?:[\w-]+\s){1,3}years)
          | i(?:'m|\sam)\s(?:(?:happily|still|now)\s)?married )
        (?:\snow)?(?:$|,|\s(?:and|with)\s)
      - |-
        (?x) ^(?:(?:now|today|these\sdays),?\s)?
        i(?:(?:'m|\sam)\s(?:divorced|widowed|separated|a\swidow(?:er)?)|(?:'ve|\shave)\snever\s(?:been\s)?married)
        (?:\snow)?,?\sand\s(?:i\s)?live\s(?:alone|by\smyself|with\smy\s(?:partner|boyfriend|girlfriend))(?:\snow)?$
    aim: Marital status and, if unmarried, whether living with a partner.
    probes:
      - What would you put on a form that asked for marital status?
  - id: birth-date
    block: Demographics
    seconds: 25
    type: factual
    topic: age
    priority: 1
    text: What is your date of birth?
    simpler: When is your birthday, including the year?
    known_if_said:
      - |-
        (?x) ^(?:i\swas\sborn|my\s(?:birthday|date\sof\sbirth)\sis)\s(?:in\s[\w\s,]{3,30}\s(?=on\s))?(?:on\s)?
        (?:the\s)?(?=(?:\w+\s){0,2}(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))
        (?: [a-z]+\s(?:the\s)?\d\d?(?:st|nd|rd|th)? | \d\d?(?:st|nd|rd|th)?\s(?:of\s)?[a-z]+ ),?\s(?:19|20)\d\d\b
    aim: The date of birth.
    probes:
      - What year were you born?
  - id: born-in-us
    block: Demographics
    seconds: 25
    type: factual
    topic: birthplace
    priority: 1
    text: Were you born in the United States? If not, tell me where you were born and what year you came here.
    simpler: Is the United States your country of birth?
    known_if_said:
      - |-
        (?x) ^i\swas\sborn\s(?:and\sraised\s)?(?:in\s\d{4},?\s)?(?:right\s)?(?:here\s)?in\s
        (?:the\s(?:us|usa|u\.s|united\sstates|states)|america)(?:$|[.,]|\s(?:and|in|on)\s)
      - &born-in-town |-
        (?x) ^i\swas\sborn\s(?:and\sraised\s)?(?:in\s\d{4},?\s)?(?:right\s)?(?:here\s)?in\s
        (?!(?:a|an|the|rural|upstate|\w+ern|north|south|east|west|central|baja|new(?=\s\w+(?:$|,\s(?:and|in)\b)))\s)
        (?:(?!(?:and|but|then|near|outside|to|in)\b)[a-z.'-]+\s){0,2}[a-z.'-]+(?<!\bin)(?<!\bto)(?<!\bnear),?\s
        (?: alabama|alaska|arizona|arkansas|california|colorado|connecticut|delaware|florida|hawaii|idaho|illinois
          |indiana|iowa|kansas|kentucky|louisiana|maine|maryland|massachusetts|michigan|minnesota|mississippi|missouri
          |montana|nebraska|nevada|new\s(?:hampshire|jersey|mexico|york)|(?:north|south)\s(?:carolina|dakota)|ohio
          |oklahoma|oregon|pennsylvania|rhode\sisland|tennessee|texas|utah|vermont|(?:west\s)?virginia|washington
          |wisconsin|wyoming | (?<=atlanta,\s)georgia )
        (?:$|,|\s(?:and|in|on)\s)
    aim: Whether US-born and, if not, the country of birth and year of arrival.
    probes:
      - Which country were you born in?
      - Since what year have you lived in this country?
  - id: birthplace
    block: Demographics
    seconds: 25
    type: factual
    topic: birthplace
    priority: 3
    only_if: born-in-us
    text: If you were born in the United States, which city and state was it in?
    simpler: What town were you born in, including the state?
    known_if_said:
      - *born-in-town
    aim: The city and state of birth.
    probes:
      - What is the nearest town to where you were born?
  - id: hispanic
    block: Demographics
    seconds: 15
    type: factual
    topic: race
    priority: 2
    text: Are you of Hispanic, Latino or Spanish origin?
    simpler: Does your family come from Latin America or Spain, so that you count yourself as Hispanic or Latino?
    aim: Whether of Hispanic, Latino or Spanish origin.
    probes:
      - Where does your family trace its roots?
  - id: race
    block: Demographics
    seconds: 15
    type: factual
    topic: race
    priority: 1
    text: What race or races do you consider yourself?
    simpler: Which group or groups do you belong to, for example White, Black, Asian, Native American or another?
    aim: Race as the person gives it, one or several.
    probes:
      - Which racial categories would you pick on a census form?
  - id: education
    block: Demographics
    seconds: 15
    type: factual
    topic: education
    priority: 1
    text: What is the highest level of school you have finished?
    simpler: How far did you get with your schooling?
    known_if_said:
      - |-
        (?x) ^my\shighest\s(?:degree|level\sof\s(?:education|school(?:ing)?))\sis\s
      - |-
        (?x) ^(?:(?:then|later|eventually),?\s)?i\s(?:have|hold|got|earned|finished|completed)\s(?:a|my)
        \s(?:ph\.?d|doctorate)(?:$|[.,]|\s(?:in|from|at)\s)
      - |-
        (?x) ^i\s(?:finished|graduated(?:\sfrom)?)\shigh\sschool,?\s(?:and|but)\s(?:i\s)?
        never\swent\s(?:to\scollege|any\sfurther)$
    aim: The highest level of education completed.
    probes:
      - What was the last diploma or degree you received, if any?
  - id: student
    block: Demographics
    seconds: 15
    type: factual
    topic: education
    priority: 3
    text: Are you a student at the moment?
    simpler: Are you going to school or college right now?
    aim: Whether now a student.
    probes:
      - Which classes, if any, are you taking now?
  - id: recent-student
    block: Demographics
    seconds: 15
    type: factual
    topic: education
    priority: 3
    only_if: not-student
    text: Have you been enrolled in school at any point in the last three months?
    simpler: Were you signed up for classes at a school or college any time in the past three months?
    aim: Whether a student within the last three months.
    probes:
      - When did you last attend a class?
  - id: military
    block: Demographics
    seconds: 15
    type: factual
    topic: military
    priority: 2
    text: Have you ever served on active duty in the armed forces, including with the Reserves or the National Guard?
    simpler: Have you ever been in the military full time, counting being called up from the Guard or the Reserves?
    known_if_said:
      - |-
        (?x) ^(?:(?:then|later|after\s(?:that|college|high\sschool)),?\s)?
        i\s(?: served(?:\s(?:for\s)?[\w-]+\syears)? | (?:spent|did)\s[\w-]+\syears )
        \sin\sthe\s(?:army|navy|air\sforce|marines|marine\scorps|coast\sguard)(?!.*\b(?:reserves?|civilian|rotc)\b)
        (?:$|,|\s(?:and|for|from|in|during|as)\s)
      - |-
        (?x) ^i(?:(?:'ve|\shave)?\snever\sserved|(?:'ve|\shave)\snever\sbeen|\swas\snever)
        \sin\sthe\s(?:military|armed\sforces)$
    aim: Any active military service, now or in the past.
    probes:
      - Which branch, if any, have you belonged to?
  - id: religion
    block: Demographics
    seconds: 15
    type: factual
    topic: religion
    priority: 2
    text: What is your religion, if you have one?
    simpler: Which faith, if any, do you belong to?
    known_if_said:
      - |-
        (?x) ^(?:(?:now|today|these\sdays),?\s)?
        (?!.*\b(?:but|though|although|until|not|used\sto)\b|.*n't\b)
        i(?:'m|\sam|\sconsider\smyself)\s(?:(?:an?|still|now|practicing|devout|lifelong)\s)*
        (?: (?:roman\s)?catholic | (?:southern\s)?baptist | methodist | lutheran | presbyterian | episcopalian
          | pentecostal | protestant | christian | mormon | muslim | hindu | buddhist | sikh | atheist | agnostic )
        (?:\s(?:now|today|these\sdays))?(?:$|,|\sand\s)
      - |-
        ^i (?:don't|do not) (?:have|belong to|follow) (?:a|any) religion(?: now| at all| anymore)?$
    aim: Religious affiliation, or that there is none.
    probes:
      - Which denomination or tradition, if any, comes closest?
  - id: party
    block: Demographics
    seconds: 80
    type: factual
    topic: politics
    priority: 1
    text: >-
      Do you think of yourself as a Democrat, a Republican, an independent or something else? Tell me how strongly,
      too.
    simpler: Which political party, if any, do you see yourself as part of?
    known_if_said:
      - |-
        (?x) ^(?:(?:now|today|these\sdays),?\s)?
        (?!.*\b(?:but|though|although|until|not|used\sto)\b|.*n't\b)
        i(?:'m|\sam|\sconsider\smyself)\san?\s(?:(?:very|pretty)\s)?(?:strong|staunch|die.?hard|committed|weak)
        \s(?:democrat|republican)(?:$|,|\sand\s)
    aim: Party identity and how strong it is.
    probes:
      - Which party label, if any, fits you best?
      - How strong is that attachment?
  - id: party-lean
    block: Demographics
    seconds: 50
    type: factual
    topic: politics
    priority: 2
    only_if: independent-or-other
    text: If you don't count yourself in either main party, which of the two do you lean toward, if either?
    simpler: Between the Democrats and the Republicans, which side feels closer to you, if either does?
    aim: Which main party the person is closer to.
    probes:
      - Whose candidates do you find yourself agreeing with more often?
  - id: home-at-16
    block: Family of origin
    seconds: 25
    type: factual
    topic: childhood
    priority: 2
    text: >-
      Let's go back to when you were growing up. Where were you living at sixteen? The city and state will do, or the
      country if it was abroad.
    simpler: What town was home for you when you were sixteen years old?
    aim: The city and state of residence at sixteen.
    probes:
      - Which part of the country or the world was that in?
  - id: parents-at-16
    block: Family of origin
    seconds: 25
    type: factual
    topic: parents
    priority: 2
    text: At sixteen, were you living with both of your parents?
    simpler: When you were sixteen years old, did your two parents share a home with you?
    aim: Whether both parents were in the home at sixteen.
    probes:
      - Who was raising you at that age?
  - id: others-at-16
    block: Family of origin
    seconds: 25
    type: factual
    topic: childhood
    priority: 3
    text: Who else, if anyone, lived in your home at that age?
    simpler: Besides any parents, who shared your home when you were sixteen?
    aim: The other people in that home.
    probes:
      - How many people were under that roof altogether?
  - id: father-education
    block: Family of origin
    seconds: 15
    type: factual
    topic: parents
    priority: 2
    text: As far as you know, what is the highest level of school your father finished?
    simpler: How much schooling did your dad have, if you know?
    aim: The father's highest completed education.
    probes:
      - About how many years of schooling would you guess he had?
  - id: mother-education
    block: Family of origin
    seconds: 15
    type: factual
    topic: parents
    priority: 2
    text: And as far as you know, how far did your mother go in school?
    simpler: How much schooling did your mom have, if you know?
    aim: The mother's highest completed education.
    probes:
      - About how old would she have been when she left school?
  - id: mother-worked
    block: Family of origin
    seconds: 15
    type: factual
    topic: parents
    priority: 2
    text: While you were growing up, did your mother work for pay for a year or more?
    simpler: When you were a kid, did your mom have a paying job for at least a year?
    aim: Whether the mother was in paid work for at least a year of the person's childhood.
    probes:
      - How did she spend her days when you were a child?
  - id: mother-occupation
    block: Family of origin
    seconds: 50
    type: factual
    topic: parents
    priority: 2
    only_if: mother-worked
    text: If your mother had a job back then, what kind of work did she do?
    simpler: What did your mom do for a living when you were a kid?
    aim: The mother's occupation and its main tasks.
    probes:
      - What were her main duties?
  - id: mother-employer
    block: Family of origin
    seconds: 50
    type: factual
    topic: parents
    priority: 3
    only_if: mother-worked
    text: If she worked for someone or ran a business, what kind of organization was it?
    simpler: What sort of place did your mom work at, such as a store, a school or a factory?
    aim: The type of the mother's employer, its industry and what it made or did.
    probes:
      - What did her workplace make or do?
  - id: father-worked
    block: Family of origin
    seconds: 15
    type: factual
    topic: parents
    priority: 2
    text: During your childhood, did your father work for pay for a year or more?
    simpler: When you were a kid, did your dad have a paying job for at least a year?
    aim: Whether the father was in paid work for at least a year of the person's childhood.
    probes:
      - What do you know of how he supported himself then?
  - id: father-occupation
    block: Family of origin
    seconds: 50
    type: factual
    topic: parents
    priority: 2
    only_if: father-worked
    text: If your father had a job in those years, what kind of work did he do?
    simpler: What did your dad do for a living when you were a kid?
    aim: The father's occupation and its main tasks.
    probes:
      - What did his working day involve?
  - id: father-employer
    block: Family of origin
    seconds: 50
    type: factual
    topic: parents
    priority: 3
    only_if: father-worked
    text: If he had an employer or a business of his own, what sort of organization was it?
    simpler: What kind of place did your dad work at, such as a store, a school or a factory?
    aim: The type of the father's employer, its industry and what it made or did.
    probes:
      - Which industry was he in?
  - id: hopes
    block: Hopes and values
    seconds: 155
    topic: future
    priority: 1
    text: >-
      We're nearly done, and I'd like to end by looking ahead. What do you hope your life will be like a few years
      from now?
    simpler: What would you like the next few years to bring?
    aim: Hopes for the next few years, with what should stay and what should change.
    probes:
      - What would you most like to keep just as it is?
      - What would you most like to be different?
      - What would be a first step toward that future?
  - id: values
    block: Hopes and values
    seconds: 80
    topic: values
    priority: 1
    text: Finally, what matters most to you in life?
    simpler: What do you care about more than anything else?
    aim: What the person values above all.
    probes:
      - How did that come to matter to you?
      - How does that show in the way you live?

translations:
  es:
    translated_by: a model; not yet checked by a person
    title: La entrevista completa sobre su historia de vida
    topics: >-
      su historia de vida, su familia, su vecindario, el contacto con la policía, la política, la raza, la salud física
      y mental, el alcohol y las drogas, la religión, el dinero, el trabajo, y sus orígenes y datos generales
    opening: >-
      Le voy a preguntar sobre su vida y sus opiniones, y a veces le preguntaré algo dos veces. No hay respuestas
      incorrectas. Lo que diga se va guardando mientras hablamos, para el equipo de investigación.
    closing: >-
      Esa fue mi última pregunta. Gracias por su tiempo y por todo lo que me ha contado. Sus respuestas quedan guardadas
      para el equipo de investigación, y puede comunicarse con ese equipo si surge algo más adelante.
    questions:
      life-story:
        text: >-
          Empecemos con su propia historia. Puede hablarme de su niñez, la escuela, la familia, sus relaciones y los
          momentos importantes. Desde sus primeros años, ¿cómo llegó hasta donde está hoy?
        simpler: ¿Cómo ha sido su vida, desde su niñez hasta ahora?
        probes:
          - ¿Cómo era la vida en su casa durante su niñez?
          - ¿Qué recuerda de sus años de escuela?
          - ¿Cómo fueron sus primeros pasos en la vida adulta?
          - De lo que le ha pasado en su vida adulta, ¿qué es lo que más destaca?
      turning-point:
        text: >-
          ¿Ha habido algún momento en que su vida pudo tomar distintos caminos, y el que tomó marcó quién es usted? Si
          es así, cuénteme esa historia desde el principio.
        simpler: ¿Hubo alguna vez un gran momento o una gran decisión que cambió el rumbo de su vida?
        probes:
          - ¿Qué otros caminos se le han presentado a lo largo de la vida?
          - ¿Dónde podría estar hoy si las cosas hubieran sido distintas?
          - ¿Quién ha influido en el rumbo que tomó su vida?
      turning-choice:
        text: Pensando en un giro que haya dado su vida, ¿hasta qué punto fue por decisión y no por casualidad?
        simpler: ¿Qué tanto dependió de usted ese cambio en su vida?
        probes:
          - ¿Qué le pasaba por la mente en ese momento?
          - ¿Cuándo se dio cuenta de que las cosas habían cambiado?
      turning-help:
        text: >-
          En un momento decisivo como ese, ¿qué habría cambiado con la ayuda de una persona o una organización, si es
          que algo habría cambiado?
        simpler: ¿Cómo podrían haber salido las cosas en ese entonces si alguien hubiera estado ahí para ayudarle?
        probes:
          - ¿Qué apoyo tenía a su alcance en ese entonces?
          - ¿Qué le habría gustado saber en ese momento?
      family:
        text: >-
          Ahora me gustaría saber de las personas que hay en su vida. ¿Quiénes forman su familia hoy, contando pareja o
          hijos, si los tiene?
        simpler: ¿A quiénes considera su familia hoy en día?
        probes:
          - ¿Con quién siente más cercanía, si es que hay alguien?
          - ¿Cómo fue la última vez que estuvo en familia?
          - ¿Cómo han cambiado sus lazos familiares con los años?
          - ¿Qué significa para usted la palabra familia?
      other-relatives:
        text: ¿De qué familiares cercanos no hemos hablado todavía, si es que falta alguno?
        simpler: ¿A quién más de su familia le gustaría mencionar, si es que hay alguien?
        probes:
          - ¿Cómo se lleva con el resto de su familia?
          - ¿Cuánto contacto tiene con sus demás parientes?
      close-people:
        text: >-
          Aparte de sus familiares, ¿quién ocupa un lugar importante en su vida, ya sea una amistad, una pareja o
          cualquier otra persona?
        simpler: Fuera de su familia, ¿qué personas significan mucho para usted?
        probes:
          - ¿Cómo suele conocer gente?
          - ¿A quién llamaría si necesitara una mano?
      neighborhood:
        text: Pasemos al lugar donde vive. Si me llevara a caminar por la zona, ¿qué me llamaría la atención?
        simpler: ¿Cómo son las calles alrededor de su casa?
        probes:
          - ¿Cómo llegó a vivir ahí?
          - ¿Cómo es la gente de por ahí?
          - ¿Cómo ha cambiado la zona desde que usted vive ahí?
      neighborhood-safety:
        text: ¿Qué tanta seguridad o inseguridad siente ahí?
        simpler: ¿Qué tanto le preocupan la delincuencia o el peligro cerca de su casa, si es que le preocupan?
        probes:
          - ¿Qué ha visto u oído que le hace sentirse así?
          - ¿Cómo es ahí de noche?
      neighborhood-good-bad:
        text: ¿Qué tiene de bueno y de malo vivir ahí?
        simpler: ¿Qué le gusta o no le gusta de la zona donde vive?
        probes:
          - ¿Qué extrañaría si se mudara?
          - ¿Qué cambiaría del lugar, si es que cambiaría algo?
      household:
        text: >-
          Ahora, unas preguntas sobre su hogar. ¿Vive alguien con usted en este momento, contando a las visitas que se
          estén quedando poco tiempo? Si es así, dígame quiénes son.
        simpler: ¿Hay alguien más quedándose en su casa ahora, aunque sea por poco tiempo?
        probes:
          - Contándose usted, ¿cuántas personas durmieron ahí anoche?
      household-temporary:
        text: Si comparte su casa, ¿cuáles de las otras personas están ahí solo por un tiempo, y no de forma permanente?
        simpler: De las personas que viven en su casa, ¿quiénes piensan mudarse pronto, si es que hay alguien?
        probes:
          - ¿Quiénes cree que estarán viviendo ahí dentro de un año?
      household-overnight:
        text: ¿Hay alguien que se quede a dormir en su casa de vez en cuando?
        simpler: ¿Alguien duerme a veces en su casa, sin vivir ahí?
        probes:
          - ¿Quién fue la última visita que pasó la noche ahí, si hubo alguna?
      household-away:
        text: >-
          ¿Hay alguien que normalmente viva con usted y que ahora esté fuera, por ejemplo de viaje, estudiando o en el
          hospital?
        simpler: ¿Alguien de su hogar está durmiendo en otro lugar estos días, por ejemplo por un viaje?
        probes:
          - ¿Quién tiene previsto volver a casa, si es que hay alguien?
      typical-week:
        text: Me gustaría hacerme una idea de su vida diaria. ¿Cómo es una semana normal para usted?
        simpler: ¿Qué suele hacer en sus días, de lunes a domingo?
        probes:
          - ¿Cómo fue su día de ayer, desde la mañana hasta la noche?
          - ¿Qué día se parece menos a los demás?
          - ¿Qué parte de la semana espera con ganas?
      job-hours:
        text: >-
          Si tiene trabajo en este momento, ya sea uno o más, ¿cómo es su semana laboral? Me gustaría saber el tipo de
          trabajo, los días y los horarios.
        simpler: Si trabaja, ¿cómo son sus días de trabajo en una semana normal?
        probes:
          - ¿De qué hora a qué hora es su día de trabajo?
          - ¿Cómo se acomoda el trabajo con el resto de su vida?
      commitments:
        text: ¿Qué otros compromisos u obligaciones le ocupan tiempo con regularidad, si es que tiene alguno?
        simpler: ¿Qué más tiene que hacer casi todas las semanas, si es que hay algo?
        probes:
          - ¿Quién cuenta con usted semana a semana, si es que hay alguien?
          - ¿Cuánto tiempo le queda para usted?
      routine-changes:
        text: ¿Cómo ha cambiado su rutina diaria últimamente, si es que ha cambiado?
        simpler: En su día a día, ¿qué hace distinto de hace unos meses, si es que hay algo?
        probes:
          - ¿Cómo eran sus días hace un año?
          - ¿Qué tal le resulta la rutina que tiene ahora?
      children-routine:
        text: >-
          Si tiene hijos en la escuela, ¿cómo es un día de clases para ellos, contando las horas después de la salida?
        simpler: >-
          Si tiene hijos en edad escolar, ¿qué hacen en un día entre semana, desde la mañana hasta que se acuestan?
        probes:
          - ¿Cómo son las mañanas en su casa?
          - ¿Qué papel tiene usted en el día a día de ellos?
      police-contact:
        text: >-
          Quisiera pasar a otro tema. ¿Alguna vez ha tenido contacto con la policía, del tipo que sea? Si es así,
          cuénteme qué pasó.
        simpler: ¿Alguna vez ha tratado con un policía, por cualquier motivo?
        probes:
          - ¿Qué siente cuando ve a un policía?
          - ¿Qué ha influido en la impresión que tiene de la policía?
      police-other:
        text: ¿Qué otros encuentros con la policía se le han quedado grabados, si es que hay alguno?
        simpler: ¿Qué otras veces recuerda haber tratado con un policía, si hubo alguna?
        probes:
          - ¿Cómo describiría el trato que ha recibido de la policía?
          - ¿Cómo ha variado su experiencia con la policía de una vez a otra?
      arrests:
        text: >-
          ¿Alguna vez usted, o alguien cercano a usted, ha estado bajo arresto? Si es así, cuénteme hasta donde usted
          quiera.
        simpler: ¿Alguna vez usted o una persona cercana ha quedado bajo custodia de la policía?
        probes:
          - ¿Qué le ha tocado ver de los tribunales, si es que ha visto algo?
          - ¿Qué huella ha dejado el sistema de justicia en su vida, si es que ha dejado alguna?
      voting:
        text: >-
          Hablemos de política. Hay personas que votan en todas las elecciones, otras de vez en cuando y otras nunca.
          ¿Cómo es en su caso?
        simpler: ¿Con qué frecuencia vota, si es que vota?
        probes:
          - ¿De qué depende que usted vote o no en una elección?
          - ¿Qué recuerda del día de las últimas elecciones?
      political-views:
        text: En sus propias palabras, ¿cuál es su postura política?
        simpler: ¿Cómo cree usted que se debería gobernar el país?
        probes:
          - ¿Qué tema de interés público le importa más?
          - ¿Qué experiencia ha influido más en sus ideas políticas?
          - ¿Qué papel cree que debería tener el gobierno en la vida de la gente?
          - En política, ¿en qué piensa distinto de la gente a su alrededor?
      political-change:
        text: ¿Cómo han cambiado sus ideas políticas en los últimos años, si es que han cambiado?
        simpler: En política, ¿qué ve de otra manera que hace unos años, si es que hay algo?
        probes:
          - De lo que ha pasado últimamente, ¿qué le ha dado más que pensar?
          - ¿Qué haría falta para que cambiara de opinión sobre algún tema?
          - Cuando era más joven, ¿qué habría pensado de las ideas que tiene hoy?
      blm-life:
        text: >-
          Las siguientes preguntas son sobre la raza y el trabajo de la policía. ¿Cómo han tocado su propia vida los
          temas que plantea el movimiento Las Vidas Negras Importan, si es que la han tocado?
        simpler: >-
          ¿Qué efecto han tenido en usted las cosas de las que habla el movimiento Las Vidas Negras Importan, si es que
          han tenido alguno?
        probes:
          - ¿Qué recuerda de la primera vez que oyó hablar del movimiento?
          - ¿Cómo se ha notado ese movimiento donde usted vive, si es que se ha notado?
      blm-views:
        text: ¿Qué opina usted de las preocupaciones que plantea ese movimiento?
        simpler: ¿Qué piensa de lo que dice el movimiento Las Vidas Negras Importan?
        probes:
          - ¿Qué le ha hecho verlo de esa manera?
          - ¿Qué cambiaría de la forma en que trabaja la policía, si es que cambiaría algo?
      race-views:
        text: Hablando más en general, ¿qué piensa hoy en día sobre el tema de la raza en Estados Unidos?
        simpler: ¿Cómo cree que van las cosas entre las personas de distintas razas en este país?
        probes:
          - ¿Qué papel tiene la raza en su vida diaria, si es que tiene alguno?
          - ¿Cómo ve las relaciones entre las razas ahora, en comparación con cuando usted era más joven?
          - ¿Hacia dónde cree que va el país en este tema?
      race-response:
        text: >-
          Cuando el racismo y el trabajo de la policía recibieron más atención pública, algunas personas se guardaron su
          opinión, otras hablaron del tema y otras salieron a manifestarse. ¿Qué hizo usted?
        simpler: ¿Cómo reaccionó cuando en las noticias se hablaba mucho del racismo y de la policía?
        probes:
          - ¿Qué le hizo reaccionar de esa manera?
          - Mirando atrás, ¿qué siente sobre esa época?
      race-circle:
        text: ¿Cómo reaccionaron sus amistades y sus familiares en esa época?
        simpler: ¿Qué dijeron o hicieron en ese entonces las personas cercanas a usted?
        probes:
          - ¿Qué conversación de esa época recuerda, si es que recuerda alguna?
          - ¿Qué efecto tuvo eso en sus relaciones con los demás, si es que tuvo alguno?
      health:
        text: Ahora quisiera preguntarle por su bienestar. ¿Cómo describiría su salud hoy en día?
        simpler: ¿Cómo se encuentra físicamente en este momento?
        probes:
          - ¿Cómo se siente físicamente en un día normal?
          - ¿Cómo está su salud en comparación con hace cinco años?
      health-habits:
        text: ¿Qué le hace más fácil o más difícil mantener una buena salud?
        simpler: ¿Qué cosas le ayudan a cuidar su cuerpo, o se lo dificultan?
        probes:
          - ¿Qué hace para cuidar su cuerpo?
          - ¿Qué hábito cambiaría, si es que cambiaría alguno?
      health-events:
        text: >-
          Piense en cosas como un diagnóstico, una lesión, un dolor o un problema de salud que haya empeorado. En los
          últimos dos años, ¿qué cambios importantes ha habido en su salud, si es que ha habido alguno?
        simpler: >-
          En los últimos dos años, ¿qué enfermedades o lesiones graves le han aparecido o se le han agravado, si es que
          hay alguna?
        probes:
          - ¿Cuál fue el motivo de su última consulta médica?
          - ¿Qué aspecto de su salud está vigilando, si es que hay alguno?
      health-limits:
        text: >-
          Ya sea para trabajar, cuidar a otras personas o cualquier otra cosa, ¿cómo limita su salud lo que puede hacer,
          si es que lo limita?
        simpler: ¿Qué cosas le cuesta hacer por su salud, si es que hay alguna?
        probes:
          - ¿Qué tareas de todos los días le cansan más?
          - ¿Qué ajustes ha hecho por su salud, si es que ha hecho alguno?
      health-others:
        text: ¿Cómo le ha afectado en su vida la salud de alguien cercano, si es que le ha afectado?
        simpler: Si algún ser querido ha estado enfermo, ¿qué ha significado eso para usted?
        probes:
          - ¿Qué experiencia tiene cuidando a otra persona, si es que tiene alguna?
          - ¿Quién se hace cargo cuando se enferma alguien cercano a usted?
      care-access:
        text: >-
          ¿Qué tan fácil o difícil es para usted y su familia cercana conseguir atención médica? Tenga en cuenta también
          si alguna vez se quedaron sin recibirla.
        simpler: ¿Cuánta dificultad tienen usted o su familia para ver a un médico, si es que tienen alguna?
        probes:
          - ¿Adónde va primero cuando necesita tratamiento?
          - ¿Qué pasó la última vez que trató de sacar una cita?
      other-care:
        text: >-
          Algunas personas buscan atención fuera de la medicina convencional, por ejemplo con remedios tradicionales,
          indígenas o caseros. ¿Qué experiencia han tenido usted o su familia con eso, si es que han tenido alguna?
        simpler: >-
          Aparte de ir al médico, ¿qué otros tratamientos ha probado su familia, como hierbas o curanderos, si es que ha
          probado alguno?
        probes:
          - En su niñez, ¿qué hacía su familia cuando alguien se enfermaba?
          - ¿Cómo decide si vale la pena probar un remedio?
      tobacco-alcohol:
        text: >-
          Algunas personas fuman o toman alcohol para sobrellevar los momentos difíciles, y otras no. ¿Cómo ha sido en
          su caso?
        simpler: >-
          ¿Qué papel tienen para usted los cigarrillos o el alcohol en los momentos difíciles, si es que tienen alguno?
        probes:
          - ¿Qué lugar ocupa el alcohol en una semana normal para usted, si es que ocupa alguno?
          - ¿Cuál ha sido su experiencia con el tabaco, si es que ha tenido alguna?
      drugs:
        text: >-
          ¿Y qué me dice de usar medicinas con receta, calmantes para el dolor, marihuana u otras drogas para
          sobrellevar las cosas? Si lo ha hecho, me gustaría que me contara de la última vez.
        simpler: ¿Ha usado pastillas, marihuana o alguna otra droga para ayudarse a sobrellevar las cosas?
        probes:
          - ¿Qué le parece la idea de usar alguna medicina o droga para pasar una mala racha?
          - ¿Cómo ha cambiado eso a lo largo de su vida, si es que ha cambiado?
      medical-costs:
        text: En este momento, ¿cómo hacen en su hogar para atender y pagar sus necesidades médicas?
        simpler: ¿Cómo se las arreglan hoy en día en su casa con las cuentas del médico y las medicinas?
        probes:
          - ¿Qué seguro o cobertura médica tiene, si es que tiene?
          - ¿Qué papel tiene el costo en sus decisiones sobre la atención médica?
      vaccines:
        text: ¿Qué opina de las vacunas?
        simpler: ¿Qué piensa de ponerse vacunas para prevenir enfermedades?
        probes:
          - ¿Qué decidió la última vez que le ofrecieron una?
          - ¿Qué toma en cuenta cuando le recomiendan una vacuna?
      vaccine-trust:
        text: Cuando se trata de vacunas, ¿en qué personas o fuentes de información confía?
        simpler: ¿A quién le cree cuando le dan consejos sobre las vacunas?
        probes:
          - ¿Qué hace que usted le crea a una fuente de información?
          - ¿Qué hace cuando oye consejos que se contradicen?
      mood:
        text: Pasemos a sus emociones. ¿Cómo se ha sentido en los últimos doce meses?
        simpler: ¿Cómo ha estado de ánimo en los últimos doce meses?
        probes:
          - ¿Cuándo se sintió más feliz este año?
          - ¿Qué suele influir en su estado de ánimo?
          - ¿Cómo han sido estas últimas dos semanas?
      hard-time:
        text: Si en los últimos doce meses hubo algún momento emocionalmente difícil para usted, ¿qué pasó?
        simpler: ¿Cuál fue la época que más le dolió o le angustió en los últimos doce meses, si es que hubo alguna?
        probes:
          - ¿Qué le ayuda a sobrellevar un día difícil?
          - ¿Con quién habla cuando las cosas se ponen duras, si es que habla con alguien?
      mental-health:
        text: ¿Qué experiencia ha tenido con la depresión, la ansiedad o algo parecido, si es que ha tenido alguna?
        simpler: ¿Cuándo ha sentido mucha tristeza o mucha preocupación por largo tiempo, si es que le ha pasado?
        probes:
          - ¿Cómo se da cuenta de que no está bien?
          - ¿Qué piensa de la consejería o la terapia psicológica?
      family-mood:
        text: ¿Cómo han estado emocionalmente las personas de su familia?
        simpler: ¿Cómo han estado de ánimo sus familiares?
        probes:
          - ¿Cómo se habla de los sentimientos en su familia?
          - ¿En quién ha estado pensando últimamente, si es que hay alguien?
      faith:
        text: ¿Qué lugar ocupa la religión o la espiritualidad en su vida, si es que ocupa alguno?
        simpler: ¿Qué tanto le importan la fe o las creencias espirituales, si es que le importan?
        probes:
          - ¿Con qué creencias se crió?
          - ¿Cómo han evolucionado sus creencias desde entonces?
          - ¿Qué prácticas o rituales sigue, si es que sigue alguno?
      social-media:
        text: >-
          ¿Usa las redes sociales, aunque sea un poco? Si es así, cuénteme cómo las usa para mantenerse en contacto con
          la gente.
        simpler: ¿Entra alguna vez a páginas o aplicaciones como Facebook, Instagram o TikTok?
        probes:
          - ¿Cuál es su forma principal de mantenerse en contacto con la gente?
          - ¿Qué opina del tiempo que la gente pasa en internet?
          - ¿Cómo es para usted estar sin su teléfono?
      social-media-support:
        text: >-
          En momentos difíciles, ¿cómo ha usado las redes sociales para buscar consuelo o ayuda económica, si es que lo
          ha hecho?
        simpler: Durante una mala racha, ¿qué apoyo ha buscado en páginas como Facebook, si es que ha buscado alguno?
        probes:
          - ¿Cómo decide qué compartir en internet?
          - ¿Cómo reacciona cuando otras personas piden ayuda por internet?
      stress:
        text: >-
          Últimamente, ¿cómo han cambiado su estrés, sus preocupaciones y su forma de manejarlos, si es que han
          cambiado?
        simpler: ¿Qué ha cambiado últimamente en la presión que siente, si es que ha cambiado algo?
        probes:
          - ¿Qué es lo que más estrés le causa ahora, si es que hay algo?
          - ¿Qué hace para relajarse?
      household-again:
        text: >-
          Antes de hablar de dinero, necesito tener claro quiénes forman su hogar, así que disculpe que vuelva al tema.
          ¿Quiénes viven en su casa en este momento?
        simpler: ¿Me puede decir quiénes son todas las personas que viven con usted hoy en día, si es que hay alguien?
        confirm: >-
          Antes de hablar de dinero, permítame confirmar algo que ya vimos. ¿Falta alguien en lo que me contó sobre
          quiénes viven en su casa?
        probes:
          - ¿Quién más usa la dirección de usted como propia, si es que hay alguien?
      household-young:
        text: ¿Hay bebés o niños pequeños viviendo en su casa?
        simpler: ¿Viven con usted niños de muy poca edad?
        probes:
          - ¿Qué edad tiene la persona más joven de la casa?
      household-away-again:
        text: Solo para confirmar, ¿hay alguien que normalmente viva ahí y que por ahora se esté quedando en otro lugar?
        simpler: ¿Alguien de su hogar está durmiendo en otra parte estos días?
        confirm: >-
          Antes le pregunté si alguien que normalmente vive con usted está fuera. ¿Su respuesta sigue siendo la misma?
        probes:
          - ¿Quién conserva una cama ahí aunque viva en otro lugar, si es que hay alguien?
      household-lodgers:
        text: ¿Vive ahí alguien que pague por un cuarto o que trabaje en el servicio doméstico de la casa?
        simpler: ¿Alguien renta un cuarto en su casa, o vive ahí porque trabaja para usted?
        probes:
          - ¿Quién vive en la casa por un acuerdo de renta o de trabajo, si es que hay alguien?
      household-bills:
        text: ¿Quiénes aportan para pagar la vivienda y las demás cuentas del hogar?
        simpler: ¿Con el dinero de quién se pagan cosas como la renta o la hipoteca, y la luz?
        probes:
          - ¿Cómo se reparten esas cuentas, si es que se reparten?
      biggest-expenses:
        text: >-
          Ahora hablemos de su presupuesto. Puede darme respuestas aproximadas. ¿Cuáles fueron sus gastos más grandes el
          mes pasado?
        simpler: ¿En qué se le fue la mayor parte del dinero el mes pasado?
        probes:
          - ¿Cuál fue la cuenta más alta de todas?
      total-spending:
        text: >-
          ¿Más o menos cuánto gastaron en total en su hogar el mes pasado? Si fue un mes fuera de lo común, cuénteme
          también cómo es un mes normal.
        simpler: Sumando todo, ¿más o menos cuántos dólares gastaron el mes pasado usted y quienes viven con usted?
        probes:
          - ¿Cuánto calcula que fue en total?
          - ¿Cómo fue eso en comparación con un mes normal?
      own-or-rent:
        text: ¿Su vivienda es propia, es rentada, o tiene usted algún otro arreglo?
        simpler: ¿De quién es el lugar donde vive?
        probes:
          - ¿A nombre de quién está la escritura o el contrato de renta?
      seasonal-costs:
        text: >-
          ¿Cómo suben y bajan sus gastos a lo largo del año, por cosas como las estaciones, las fiestas o las ocasiones
          especiales?
        simpler: ¿En qué épocas del año gasta más o gasta menos que de costumbre, si es que hay alguna?
        probes:
          - ¿En qué mes suele tener más gastos?
          - ¿Cómo se prepara para las épocas de más gastos, si es que se prepara?
      unusual-costs:
        text: Piense en el último gasto fuera de lo común que tuvo. ¿Cómo lo cubrió?
        simpler: La última vez que tuvo que pagar algo que normalmente no paga, ¿de dónde salió el dinero?
        probes:
          - ¿Con cuánta anticipación supo de ese gasto?
          - ¿Qué efecto tuvo en el resto de su presupuesto?
      saving:
        text: ¿Ahorra algo de dinero, en un banco o de cualquier otra forma? Si es así, cuénteme cómo lo hace.
        simpler: ¿Guarda parte de su dinero para después, en vez de gastarlo todo?
        probes:
          - ¿Qué le hace más fácil o más difícil ahorrar?
          - ¿Qué aprendió sobre el ahorro cuando estaba creciendo?
      saving-purpose:
        text: Si ahorró algo en los últimos doce meses, ¿para qué era?
        simpler: Si guardó dinero en los últimos doce meses, ¿qué piensa hacer con él?
        probes:
          - ¿Cuánto ha avanzado hacia lo que tiene en mente?
          - ¿Qué le haría usar parte de sus ahorros?
      debts:
        text: >-
          ¿Qué deudas está pagando, si es que tiene alguna? Cuentan los préstamos de estudios, las tarjetas de crédito,
          lo que deba a familiares o amistades, y cualquier otra.
        simpler: ¿Qué dinero debe en este momento, si es que debe algo?
        probes:
          - ¿Qué piensa de pedir dinero prestado?
          - ¿Qué parte de su dinero se va en pagar deudas, si es que paga alguna?
      short-of-money:
        text: >-
          En los últimos doce meses, ¿hubo veces en que no le alcanzó el dinero para una cuenta o para algo que
          necesitaba? Si es así, cuénteme de una de esas veces.
        simpler: En los últimos doce meses, ¿alguna vez le faltó dinero para algo que tenía que pagar?
        probes:
          - ¿Cómo decide qué pagar primero?
          - ¿Cómo es el fin de mes para usted?
      occupation:
        text: >-
          Pasemos al trabajo. Si alguna vez ha tenido un trabajo pagado, ¿a qué se dedica ahora, o a qué se dedicó la
          última vez?
        simpler: ¿Qué tipo de trabajo es el que tiene ahora, o el último que tuvo?
        probes:
          - ¿Qué tareas le han ocupado la mayor parte de su tiempo de trabajo?
          - ¿Qué ha marcado el rumbo de su vida laboral?
          - ¿Qué día de trabajo se le ha quedado en la memoria?
      union:
        text: >-
          En su trabajo actual o en el más reciente, si ha tenido alguno, ¿su puesto ha estado cubierto por el contrato
          de un sindicato o de una asociación de empleados?
        simpler: En su trabajo más reciente, que puede ser el de ahora, ¿había un sindicato que negociara su sueldo?
        probes:
          - ¿Quién negociaba ahí el sueldo y las condiciones?
      weeks-worked:
        text: >-
          ¿Tuvo algún trabajo pagado en cualquier momento de los últimos doce meses? Si es así, dígame más o menos
          cuántas semanas trabajó, contando las semanas incompletas, los permisos pagados y el servicio militar.
        simpler: ¿Ha tenido algún trabajo pagado en los últimos doce meses, aunque fuera por poco tiempo?
        probes:
          - De las cincuenta y dos semanas, ¿más o menos cuántas fueron pagadas?
      weekly-hours:
        text: Si trabajó en los últimos doce meses, ¿más o menos cuántas horas por semana solía trabajar?
        simpler: En los últimos doce meses, ¿de cuántas horas era su semana normal de trabajo?
        probes:
          - ¿Cuántas horas hizo en total en su última semana completa de trabajo?
      worked-last-week:
        text: >-
          En los últimos siete días, ¿hizo algún trabajo pagado, aunque fuera por una hora? También cuenta si tiene
          trabajo y estaba de permiso o de vacaciones.
        simpler: ¿Tuvo algún trabajo pagado en esta última semana, aunque se estuviera tomando unos días libres?
        probes:
          - ¿Cuándo fue la última vez que le pagaron por trabajar, si es que hubo alguna?
      second-job:
        text: >-
          Si ha estado trabajando últimamente, ¿ha tenido además un segundo empleo o un negocio, contando los trabajos
          extra?
        simpler: ¿Ha ganado dinero últimamente con algún otro trabajo, aparte del principal?
        probes:
          - ¿Qué hace aparte para ganar dinero, si es que hace algo?
      job-count:
        text: Contando los trabajos extra, ¿cuántos trabajos tuvo el mes pasado, si es que tuvo alguno?
        simpler: ¿Cuántos trabajos pagados distintos tenía hace un mes, fueran grandes o pequeños?
        probes:
          - ¿Cuántos empleadores o clientes distintos le pagaron?
      earnings:
        text: Si tiene trabajo, ¿más o menos cuánto ganó trabajando el mes pasado?
        simpler: ¿Más o menos cuánto le pagaron por su trabajo el mes pasado?
        probes:
          - ¿Entre qué cantidades estaría lo que gana al mes?
      pay-frequency:
        text: Si está ganando dinero en este momento, ¿cada cuánto le pagan?
        simpler: ¿Cuánto tiempo pasa entre un día de pago y otro?
        probes:
          - Después de recibir un pago, ¿cuánto tarda en llegar el siguiente?
      household-income:
        text: >-
          Contando a todas las personas de su hogar y todos los tipos de ingresos, ¿más o menos cuánto dinero entró el
          mes pasado?
        simpler: Si suma lo que recibieron todos en su casa el mes pasado, ¿más o menos cuánto da?
        probes:
          - ¿Cuál sería una cantidad aproximada, juntando los ingresos de todos?
      tax-return:
        text: ¿Presentó la declaración de impuestos del último año fiscal?
        simpler: ¿Envió los formularios de impuestos sobre sus ingresos la última vez que tocaba hacerlo?
        probes:
          - ¿De qué año fue la última declaración que presentó, si es que ha presentado alguna?
      job-tenure:
        text: >-
          Si tiene trabajo, ¿cuánto tiempo lleva en él? Cuénteme también si le dan beneficios, como seguro médico,
          vacaciones o días de enfermedad pagados.
        simpler: Si tiene trabajo ahora, ¿cuándo empezó en él?
        probes:
          - ¿En qué año empezó ahí?
          - ¿Qué le da ese trabajo además del sueldo, si es que le da algo más?
      coworkers:
        text: Si tiene jefes o compañeros de trabajo, ¿cómo se lleva con ellos?
        simpler: ¿Cómo van las cosas entre usted y la gente con la que trabaja?
        probes:
          - ¿Cómo es el ambiente en el trabajo?
          - ¿Cómo se manejan ahí los desacuerdos?
      schedule-control:
        text: >-
          Si está trabajando, ¿qué tanto puede decidir sobre su horario? También me gustaría saber con cuánta
          anticipación lo conoce.
        simpler: ¿Qué tanto depende de usted cuándo trabaja?
        probes:
          - ¿Qué pasa cuando necesita un día libre?
          - ¿Cómo se decide su horario?
      child-care:
        text: >-
          Si tiene hijos, ¿cómo influye el cuidado de los niños en que pueda conseguir o mantener un trabajo, si es que
          influye?
        simpler: >-
          A la hora de mantener un trabajo, ¿cómo influye necesitar que alguien le cuide a sus hijos, si es que influye?
        probes:
          - ¿Con qué ayuda ha contado para el cuidado de sus hijos, si es que ha tenido alguna?
          - ¿Qué pasa cuando falla el plan de siempre para cuidarlos?
      assistance:
        text: >-
          Muchos hogares reciben alguna ayuda del gobierno. ¿El suyo recibe alguna, como cupones de alimentos, un vale
          de vivienda o la Seguridad de Ingreso Suplementario?
        simpler: ¿Alguien en su casa recibe ayuda del gobierno para la comida, para la renta o en dinero?
        probes:
          - ¿En qué programas participa, si es que participa en alguno?
      low-income:
        text: >-
          En los últimos doce meses, ¿hubo alguna temporada en que sus ingresos fueron mucho más bajos de lo normal? Si
          es así, cuénteme todo lo que hizo para arreglárselas.
        simpler: En los últimos doce meses, ¿alguna vez le entró mucho menos dinero que de costumbre?
        probes:
          - ¿Qué tan estable es el dinero que le entra?
          - ¿Qué gasto recortaría primero en un mes de poco dinero?
      emergency-cost:
        text: Suponga que mañana le llega una cuenta inesperada de cuatrocientos dólares. ¿Cómo lo manejaría?
        simpler: ¿Qué haría si de repente tuviera que pagar cuatrocientos dólares?
        probes:
          - ¿Adónde podría acudir si no tuviera el dinero?
          - ¿Cuánto tiempo le tomaría recuperar ese dinero?
      finances:
        text: En general, ¿cómo se siente con su situación económica?
        simpler: ¿Cómo le va con el dinero?
        probes:
          - ¿Cómo es su situación en comparación con lo que alguna vez esperó?
          - Para usted, ¿cómo sería tener lo suficiente?
      marital-status:
        text: >-
          Ahora, unas preguntas rápidas sobre usted. ¿Qué describe mejor su situación actual: está en un matrimonio,
          vive en pareja sin casarse, enviudó, se divorció, se separó o nunca se ha casado?
        simpler: ¿Cuál es su situación ahora en cuanto al matrimonio o a vivir en pareja?
        probes:
          - ¿Qué pondría en un formulario que le pidiera su estado civil?
      birth-date:
        text: ¿Cuál es su fecha de nacimiento?
        simpler: ¿En qué día, mes y año nació?
        probes:
          - ¿En qué año nació?
      born-in-us:
        text: ¿Nació usted en Estados Unidos? Si no, dígame dónde nació y en qué año llegó aquí.
        simpler: ¿Es Estados Unidos el país donde nació?
        probes:
          - ¿En qué país nació?
          - ¿Desde qué año vive en este país?
      birthplace:
        text: Si nació en Estados Unidos, ¿en qué ciudad y estado fue?
        simpler: ¿En qué pueblo o ciudad nació? Dígame también el estado.
        probes:
          - ¿Cuál es el pueblo o la ciudad más cerca de donde nació?
      hispanic:
        text: ¿Es usted de origen hispano, latino o español?
        simpler: >-
          ¿Su familia viene de América Latina o de España, de modo que usted se considera una persona hispana o latina?
        probes:
          - ¿De dónde son las raíces de su familia?
      race:
        text: ¿De qué raza o razas se considera usted?
        simpler: >-
          ¿A qué grupo o grupos pertenece, por ejemplo, al de las personas blancas, negras, asiáticas, indígenas
          americanas, o a otro?
        probes:
          - ¿Qué opciones de raza marcaría en un formulario del censo?
      education:
        text: ¿Cuál es el nivel de estudios más alto que ha terminado?
        simpler: ¿Hasta dónde llegó en sus estudios?
        probes:
          - ¿Cuál fue el último diploma o título que recibió, si es que recibió alguno?
      student:
        text: ¿Es usted estudiante en este momento?
        simpler: ¿Está yendo a la escuela o a la universidad ahora?
        probes:
          - ¿Qué clases está tomando ahora, si es que toma alguna?
      recent-student:
        text: En algún momento de los últimos tres meses, ¿ha sido estudiante de algún centro de estudios?
        simpler: En algún momento de los últimos tres meses, ¿tuvo clases inscritas en alguna escuela o universidad?
        probes:
          - ¿Cuándo fue la última vez que asistió a una clase?
      military:
        text: >-
          ¿Alguna vez ha estado en servicio activo en las fuerzas armadas, contando el servicio activo con la Reserva o
          la Guardia Nacional?
        simpler: >-
          ¿Alguna vez ha sido militar de tiempo completo, aunque fuera por un llamado a servicio estando en la Guardia
          Nacional o la Reserva?
        probes:
          - ¿A qué rama de las fuerzas armadas ha pertenecido, si es que ha estado en alguna?
      religion:
        text: ¿Cuál es su religión, si es que tiene alguna?
        simpler: ¿A qué fe pertenece, si es que pertenece a alguna?
        probes:
          - ¿Qué iglesia o tradición se acerca más a lo suyo, si es que hay alguna?
      party:
        text: >-
          En política, ¿se considera una persona demócrata, republicana, independiente o de otra tendencia? Dígame
          también con qué fuerza se identifica así.
        simpler: ¿De qué partido político se siente parte, si es que hay alguno?
        probes:
          - ¿Qué partido describe mejor lo que usted es en política, si es que hay alguno?
          - ¿Qué tan fuerte es ese vínculo?
      party-lean:
        text: >-
          Si no se considera de ninguno de los dos partidos principales, ¿hacia cuál de los dos se inclina, si es que se
          inclina hacia alguno?
        simpler: Entre los demócratas y los republicanos, ¿qué lado siente más cercano, si es que hay alguno?
        probes:
          - ¿De qué partido son los candidatos con los que está de acuerdo más seguido?
      home-at-16:
        text: >-
          Volvamos a los años en que estaba creciendo. ¿Dónde vivía a los dieciséis años? Basta con la ciudad y el
          estado, o el país si era fuera de Estados Unidos.
        simpler: ¿En qué pueblo o ciudad vivía cuando tenía dieciséis años?
        probes:
          - ¿En qué parte del país o del mundo queda eso?
      parents-at-16:
        text: A los dieciséis años, ¿vivía con sus dos padres?
        simpler: Cuando tenía dieciséis años, ¿sus dos padres vivían en la misma casa que usted?
        probes:
          - ¿Quién se encargaba de su crianza a esa edad?
      others-at-16:
        text: ¿Quién más vivía en su casa cuando tenía esa edad, si es que había alguien más?
        simpler: Sin contar a sus padres, ¿quién vivía con usted cuando tenía dieciséis años?
        probes:
          - ¿Cuántas personas vivían en total bajo ese techo?
      father-education:
        text: Por lo que usted sabe, ¿cuál es el nivel de estudios más alto que terminó su padre?
        simpler: ¿Cuánto estudió su papá, si es que lo sabe?
        probes:
          - ¿Más o menos cuántos años calcula que estudió él?
      mother-education:
        text: Y por lo que usted sabe, ¿hasta dónde llegó su madre en los estudios?
        simpler: ¿Cuánto estudió su mamá, si es que lo sabe?
        probes:
          - ¿Más o menos qué edad tendría ella cuando dejó de estudiar?
      mother-worked:
        text: Mientras usted crecía, ¿su madre tuvo trabajo pagado durante un año o más?
        simpler: Durante su niñez, ¿su mamá tuvo un trabajo pagado por lo menos un año?
        probes:
          - Durante la niñez de usted, ¿cómo pasaba ella sus días?
      mother-occupation:
        text: Si su madre tenía trabajo en ese entonces, ¿qué tipo de trabajo hacía?
        simpler: Durante su niñez, ¿cómo se ganaba la vida su mamá?
        probes:
          - ¿Cuáles eran las tareas principales de ella?
      mother-employer:
        text: Si ella trabajaba para alguien o tenía un negocio, ¿qué tipo de empresa u organización era?
        simpler: ¿En qué tipo de lugar trabajaba su mamá, por ejemplo una tienda, una escuela o una fábrica?
        probes:
          - ¿Qué producía o a qué se dedicaba el lugar donde ella trabajaba?
      father-worked:
        text: Durante su niñez, ¿su padre tuvo trabajo pagado por un año o más?
        simpler: En los años de su niñez, ¿su papá tuvo un trabajo pagado por lo menos un año?
        probes:
          - ¿Qué sabe de cómo se mantenía él en ese entonces?
      father-occupation:
        text: Si su padre tenía trabajo en esos años, ¿qué tipo de trabajo hacía?
        simpler: Durante su niñez, ¿cómo se ganaba la vida su papá?
        probes:
          - ¿Qué hacía él en un día de trabajo?
      father-employer:
        text: Si él trabajaba para alguien o tenía su propio negocio, ¿qué tipo de empresa u organización era?
        simpler: ¿En qué tipo de lugar trabajaba su papá, por ejemplo una tienda, una escuela o una fábrica?
        probes:
          - ¿En qué sector trabajaba él?
      hopes:
        text: >-
          Ya casi terminamos, y me gustaría cerrar mirando hacia adelante. ¿Cómo espera que sea su vida dentro de unos
          años?
        simpler: ¿Qué le gustaría que le trajeran los próximos años?
        probes:
          - ¿Qué es lo que más le gustaría conservar tal como está?
          - ¿Qué es lo que más le gustaría que fuera distinto?
          - ¿Cuál sería un primer paso hacia ese futuro?
      values:
        text: Para terminar, ¿qué es lo más importante para usted en la vida?
        simpler: ¿Qué le importa más que cualquier otra cosa?
        probes:
          - ¿Cómo llegó eso a ser importante para usted?
          - ¿Cómo se nota eso en su forma de vivir?
