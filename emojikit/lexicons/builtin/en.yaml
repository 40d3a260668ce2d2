# emojikit's built-in English lexicon. It is model-labelled, and it is not LIWC: it shares
# category names with LIWC, but was written without it and has not been validated against it.
# Lower case, with contractions whole.
# A trailing * matches any ending.

Posemo: [
  love, loved, loves, loving, lovely, luv, good, great, greatest, best, nice, nicest, awesome,
  amazing, amazingly, wonderful, fantastic, fabulous, excellent, brilliant, perfect, perfection,
  beautiful, gorgeous, cute, cutest, adorable, sweet, sweetest, happy, happier, happiest, happiness,
  glad, joy, joyful, fun, funny, enjoy*, excited, exciting, excitement, proud, thank, thanks,
  thankful, thankyou, thx, grateful, gratitude, appreciat*, blessed, blessing, blessings, congrat*,
  smile, smiles, smiling, laugh, laughing, laughter, haha, hahaha, yay, favorite, favourite, fave,
  fav, hope, hopeful, inspir*, kindness, generous, caring, peaceful, relaxed, relieved, comfy, cozy,
  pleased, pleasure, pleasant, delight*, cheerful, cheers, celebrat*, win, winning, success,
  successful, lucky, incredible, stunning, superb, terrific, magical, precious, adore, admire,
  cherish, hug, hugs, dope, epic, glorious, positive, optimis*, confident, brave, talented,
  charming, beauty, handsome, cutie, sweetheart, beloved, liked, goodness, kindly, respect, honor,
  hilarious, awww, aww, hahahaha, yesss, victory, praise, comfort, wholesome, thanx, tysm, ily,
  lovin, excellence, pride, wonderfully, beautifully]

Negemo: [
  bad, worse, worst, awful, terrible, horrible, horrid, hate, hated, hates, hating, sad, sadly,
  sadness, unhappy, upset, angry, anger, mad, pissed, annoyed, annoying, irritated, frustrat*,
  furious, hurt, hurts, hurting, pain, painful, cry, cried, crying, depressed, depressing,
  depression, miserable, misery, lonely, heartbroken, disappoint*, regret, regrets, ashamed, shame,
  shameful, guilty, embarrass*, worried, worry, anxious, anxiety, nervous, stress, stressed,
  stressful, scared, scary, afraid, fear, terrified, panic, disgust*, gross, nasty, ugly, stupid,
  dumb, idiot, idiots, pathetic, useless, worthless, hopeless, helpless, rude, cruel, evil, wrong,
  fail, failed, failing, failure, loser, ruin, ruined, ruining, suck, sucks, sucked, crap, crappy,
  shitty, ugh, smh, fml, jealous, bitter, boring, bored, unfair, suffer, suffers, suffered,
  suffering, struggle, struggling, nightmare, tragic, tragedy, disaster, lame, selfish, betray*,
  liar, toxic, problem, problems, trouble, ridiculous, nonsense, trash, garbage, waste, fake, fraud,
  scam, corrupt, abuse, violence, racist, negative, badly, fool, dislike, hatred, horribly,
  unfortunately]

Anx: [
  anxious, anxiously, anxiety, anxieties, worry, worried, worries, worrying, worrisome, nervous,
  nervously, nervousness, nerves, stress, stressed, stresses, stressful, stressing, stressin, panic,
  panics, panicked, panicking, panicky, uneasy, unease, tense, tension, overwhelmed, overwhelming,
  overthink*, paranoid, paranoia, insecure, insecurity, insecurities, restless, jittery, jitters,
  dread, dreading, dreaded, apprehensi*, concerned, concerning, fret, fretting, frantic,
  frantically, flustered, awkward, awkwardly, awkwardness, uncomfortable, unsettled, unsettling,
  uncertainty, pressure, pressured, distress, distressed, distressing, afraid, scared, fear, fears,
  fearful, shaky, trembling, hesitant, timid, shy, embarrassed, desperate, neurotic, antsy,
  sleepless, meltdown, suspense, hyperventilat*, vulnerable, alarmed, alarming, troubled, troubling,
  wary, scary, risky, cautious, worrier]

Anger: [
  angry, angrier, angriest, angrily, anger, angered, angers, mad, madder, furious, fury, fuming,
  rage, raging, enraged, outrage, outraged, livid, irate, seething, infuriat*, pissed, pisses,
  pissing, annoy, annoyed, annoying, annoys, annoyance, irritat*, irks, irked, aggravat*, frustrat*,
  hate, hated, hates, hating, hateful, hatred, resent*, hostile, hostility, temper, tantrum, yell,
  yelled, yelling, rant, ranting, argue, argued, arguing, argument, arguments, fights, punch,
  punched, punching, slap, slapped, strangle, revenge, insult*, offended, rude, disrespect*,
  bullshit, fuck, fucking, fuckin, fucker, fuckers, stfu, gtfo, ffs, dammit, damnit, goddamn, grr,
  grrr, argh, arghh, piss, fucked, fucks, mf, mfs, rants, angery, motherfucker, motherfucking,
  fuuuck, cunt, cunts, shitty, grumpy, cranky, pissy, agitated, heated, aggressive, aggression,
  wrath, growl, snapped, scolded, yells, smack, spite, unacceptable, outrageous, cursing, cussing,
  cuss, fumes, complain]

Sad: [
  sad, sadder, saddest, sadly, sadness, sadden*, unhappy, unhappiness, depressed, depressing,
  depression, cry, cries, cried, crying, cryin, tears, tearful, teary, sob, sobs, sobbed, sobbing,
  weep, weeping, wept, bawling, heartbreak, heartbreaks, heartbreaking, heartbroken, brokenhearted,
  heartache, grief, grieve, grieving, mourn*, sorrow*, miserable, misery, lonely, loneliness,
  lonesome, alone, miss, missed, misses, homesick, disappoint*, devastat*, gutted, bummed, bummer,
  upset, upsetting, hurt, hurts, hurting, broken, hopeless, hopelessness, helpless, despair*, gloom,
  gloomy, melanchol*, regret, regrets, regretted, regretting, sorry, unfortunately, tragic, tragedy,
  loss, abandoned, rejected, rejection, unloved, unwanted, worthless, emptiness, sigh, sighs, pity,
  discouraged, disheart*, anguish, goodbye, goodbyes, condolence*, waah, boohoo, breakup,
  heavyhearted, saddening, unbearable, painful, suffering, unfortunate]

Family: [
  family, families, familys, family's, familia, mom, moms, mom's, mommy, momma, mama, mamas, mum,
  mums, mum's, mummy, mother, mothers, mother's, motherhood, dad, dads, dad's, daddy, daddy's, papa,
  father, fathers, father's, fatherhood, parent, parents, parenting, parental, sister, sisters,
  sister's, sis, sissy, brother, brothers, brother's, sibling, siblings, son, sons, son's, daughter,
  daughters, daughter's, grandma, grandma's, grandmother, granny, nana, grandpa, grandfather,
  granddad, grandad, grandparent*, grandson*, granddaughter*, grandkid*, grandchild*, aunt, aunts,
  auntie, aunty, uncle, uncles, cousin, cousins, niece, nieces, nephew, nephews, husband, husbands,
  husband's, hubby, wife, wife's, wifey, wives, spouse, stepmom, stepdad, stepmother, stepfather,
  stepson, stepdaughter, inlaws, relatives, godmother, godfather, godson, goddaughter, twins,
  newborn, kiddos, marriage, married, kids, children, grandmas, grandmothers, familial, offspring]

Friend: [
  friend, friends, friend's, friendship, friendships, friendly, bestfriend, bestfriends, bestie,
  besties, bestest, bff, bffs, bffl, buddy, buddies, pal, pals, mate, mates, matey, homie, homies,
  homeboy, homegirl, homegirls, bro, bros, brotha, bruv, dude, dudes, amigo, amigos, amiga, amigas,
  squad, crew, gang, posse, clique, peeps, fellas, lads, gals, girlies, chum, chums, companion,
  companions, companionship, comrade, comrades, sidekick, wingman, roommate, roommates, roomie,
  roomies, flatmate*, housemate*, classmate*, teammate*, schoolmate*, soulmate*, neighbor,
  neighbors, neighbour, neighbours, acquaintance*, boyfriend, boyfriends, girlfriend, girlfriends,
  bf, gf, bae, partner, ally, allies, befriend*, bromance, reunited, reunion, sleepover, hangout,
  fam, moots, mutuals, oomf, dawg, fren, frens]

Insight: [
  think, thinks, thinking, thinkin, thought, thoughts, know, knows, knew, knowing, known, knowledge,
  realize, realized, realizes, realizing, realise, realised, realising, realization, understand,
  understands, understanding, understood, believe, believed, believes, believing, belief, beliefs,
  consider, considered, considering, wonder, wondered, wondering, remember, remembered, remembering,
  remembers, recall, remind, reminded, reminds, learn, learned, learning, learnt, discover,
  discovered, discovery, figure, figured, figuring, notice, noticed, noticing, recogni*, aware,
  awareness, idea, ideas, insight*, meaning, explain, explained, explains, explanation, reflect,
  reflecting, ponder*, contemplat*, analy*, conclude, conclusion, decide, decided, deciding,
  decision, imagine, comprehend*, curious, curiosity, logic, logical, perspective, opinion,
  opinions, question, questions, solve, solved, sense, wisdom, mindset, epiphany, theory,
  realizations, notion, assumption, interpret, perceive, wise, lesson]

Cause: [
  because, bc, bcs, bcuz, bcoz, becuz, cuz, coz, cos, cause, caused, causes, causing, causal,
  causation, therefore, thus, hence, since, why, how, reason, reasons, reasoning, result, results,
  resulted, resulting, effect, effects, affect, affects, affected, affecting, consequence,
  consequences, consequently, outcome, outcomes, impact, impacts, impacted, influence, influenced,
  influences, depend, depends, depending, due, leads, led, make, makes, making, made, create,
  creates, created, creating, produce, produced, produces, force, forced, forces, forcing, trigger,
  triggered, triggers, provoke, provoked, motivate, motivated, motive, purpose, origin, basis,
  factor, factors, blame, blamed, fault, responsible, allow, allows, allowed, enable, enables,
  prevent, prevents, prevented, generate, generates, thereby, whereby, cus, bcos, bcz, contribute,
  contributed, contributing]

Discrep: [
  should, shouldn't, shouldnt, should've, shouldve, shoulda, would, wouldn't, wouldnt, would've,
  wouldve, woulda, could, couldn't, couldnt, could've, couldve, coulda, ought, must, mustn't, need,
  needs, needed, needing, needa, want, wants, wanted, wanting, wanna, wish, wishes, wished, wishing,
  hope, hoped, hopes, hoping, hopefully, if, unless, rather, instead, prefer, prefers, preferred,
  preferably, ideal, ideally, expect, expected, expecting, expectation, expectations, supposed,
  desire, desires, desired, crave, longing, yearn*, lack, lacks, lacking, regret, regrets, mistake,
  mistakes, gotta, i'd, you'd, he'd, she'd, we'd, they'd, otherwise, deserve, deserves, deserved,
  require, required, requires, necessary, unnecessary, inadequate, insufficient, tryna, it'd]

Tentat: [
  maybe, mayb, perhaps, possibly, possible, possibility, probably, probable, prob, probs, prolly,
  might, guess, guessing, guessed, suppose, supposedly, apparently, seem, seems, seemed, seemingly,
  appears, kinda, kindof, sorta, somewhat, somehow, someday, sometime, sometimes, somewhere,
  someone, somebody, something, almost, approximately, roughly, unsure, uncertain, unclear, unknown,
  undecided, doubt, doubts, doubtful, doubting, dunno, idk, hmm, hmmm, umm, ummm, uhh, erm, likely,
  unlikely, potentially, potential, presumably, assume, assumed, assuming, reckon, allegedly,
  arguably, depends, whether, or, either, chance, chances, vague, vaguely, confused, confusing,
  wondering, hesitat*, tentative*, questionable, iffy, debating, imo, afaik, ish, random, randomly,
  anyhow, theoretically, supposing]

Certain: [
  always, never, definitely, definite, def, defo, deffo, certain, certainly, certainty, absolutely,
  absolute, totally, total, completely, entirely, sure, surely, forsure, fosho, obviously, obvious,
  obvi, obvs, clearly, undoubtedly, undeniabl*, unquestionabl*, doubtless, truly, "true", truth,
  fact, facts, indeed, exactly, exact, precisely, guarantee, guaranteed, guarantees, promise, swear,
  forever, everything, everyone, everybody, everytime, everywhere, every, all, wholeheartedly,
  fully, utterly, purely, perfectly, positively, confident, convinced, confirm, confirmed, proof,
  prove, proved, proven, proves, inevitabl*, evident, officially, literally, legit, deadass,
  honestly, seriously, genuinely, undisputed, permanent, permanently, essential, ofc, agreed,
  accurate]

See: [
  see, sees, seeing, seein, seen, saw, look, looks, looked, looking, lookin, watch, watched,
  watching, watchin, view, views, viewed, viewing, sight, sights, stare, stared, stares, staring,
  gaze, gazing, glance, glimpse, peek, peeking, spotted, observe, observing, visible, invisible,
  vision, visual, visuals, eye, eyes, blind, blurry, bright, brighter, brightest, dark, darker,
  darkness, shine, shines, shining, shiny, glow, glowing, sparkle, sparkles, sparkly, glitter,
  color, colors, colour, colours, colorful, colourful, red, blue, green, yellow, purple, pink,
  picture, pictures, pic, pics, photo, photos, photograph*, image, images, selfie, selfies, screen,
  scenery, scenic, shadow, shadows, reflection, mirror, lights, vivid, camera, visibly, showing,
  shown]

Hear: [
  hear, hears, heard, hearing, listen, listens, listened, listening, listenin, sound, sounds,
  sounded, sounding, loud, louder, loudest, loudly, quiet, quieter, quietly, silence, silent,
  silently, noise, noises, noisy, voice, voices, vocal, vocals, ear, ears, earphones, earbuds,
  headphones, speaker, speakers, audio, volume, radio, podcast*, music, song, songs, tune, tunes,
  melody, melodies, harmony, acoustic, bass, sing, sings, singing, sang, sung, scream, screams,
  screamed, screaming, shouting, shouted, yell, yelled, yelling, whisper*, speak, speaks, speaking,
  spoke, said, saying, ringing, ringtone, echo, echoes, buzzing, beep, beeping, humming, whistle,
  whistling, snore, snoring, thunder, siren, sirens, deaf, blasting, overheard, accent, applause,
  playlist, lyrics, spotify, shout]

Feel: [
  feel, feels, feeling, feelin, felt, touch, touched, touches, touching, soft, softer, softest,
  smooth, rough, fluffy, fuzzy, silky, squishy, sticky, slippery, slimy, greasy, wet, damp, moist,
  soaked, soaking, dry, warm, warmer, warmth, warming, hotter, heat, cold, colder, coldest, chilly,
  freezing, frozen, icy, burn, burns, burning, burnt, sweaty, humid, itch, itchy, itching, tickle*,
  tingl*, numb, sore, ache, aches, aching, sting, stings, stinging, sharp, tight, loose, heavy, rub,
  rubbing, rubbed, scratch, scratching, squeeze, squeezing, grab, grabbed, grip, hold, holding,
  caress*, massage, cuddle, cuddles, cuddling, snuggle*, shiver*, goosebumps, sensation, sensitive,
  texture, skin, cosy, tender, stiff, prickly, crisp, thick]

Body: [
  body, bodies, head, face, faces, forehead, cheek, cheeks, chin, jaw, eye, eyes, eyebrow*,
  eyelash*, eyelid*, ear, ears, nose, nostril*, mouth, lip, lips, tongue, tooth, teeth, throat,
  neck, shoulder, shoulders, arm, arms, armpit*, elbow, elbows, wrist, wrists, hand, hands, finger,
  fingers, thumb, thumbs, fist, nails, chest, breast, ribs, stomach, belly, tummy, abs, waist, hips,
  butt, booty, thigh, thighs, leg, legs, knee, knees, ankle, ankles, foot, feet, toe, toes, skin,
  hair, beard, bone, bones, spine, skull, muscle, muscles, bicep*, brain, brains, lung, lungs,
  liver, kidney, kidneys, blood, veins, sweat, sweating, breath, breathe, breathing, pee, poop,
  naked, heads, heel, heels, lashes, torso, flesh, eyebrows, curls]

Health: [
  health, healthy, healthier, unhealthy, healthcare, sick, sickness, illness, disease, diseases,
  flu, fever, cough, coughing, coughs, sneez*, headache, headaches, migraine*, nausea, nauseous,
  allergy, allergies, allergic, asthma, cancer, tumor, chemo, diabetes, diabetic, infection,
  infections, infected, virus, covid, coronavirus, pandemic, symptom*, diagnos*, doctor, doctors,
  doctor's, nurse, nurses, dentist, surgeon, surgery, hospital, hospitals, clinic, ambulance,
  patients, medical, medicine, medication*, meds, pill, pills, antibiotic*, painkiller*, ibuprofen,
  advil, tylenol, nyquil, prescription*, pharmacy, vaccin*, therapy, therapist, treatment, rehab,
  recovery, recovering, heal, healed, healing, cure, injury, injuries, injured, wound, sprain*,
  fracture*, concussion, bruise*, swollen, cramps, sore, pain, ache, insomnia, fatigue, dizzy,
  vitamin*, wellness, fitness, diet, nutrition, stitches, strep, medic, drug, drugs, pregnant,
  pregnancy, disorder, chronic, adhd, immune]

Sexual: [
  sex, sexy, sexier, sexiest, sexual, sexually, sexuality, sext, sexting, horny, kinky, kink,
  fetish*, erotic*, porn, porno, pornography, pornstar*, pornhub, nude, nudes, naked, nudity,
  topless, lingerie, panties, thong, boob, boobs, boobies, tits, titties, nipple, nipples, booty,
  dick, dicks, cock, cocks, penis, pussy, vagina, clit, cum, orgasm*, boner, erection, dildo*,
  vibrator*, condom, condoms, viagra, virgin, virginity, foreplay, blowjob*, handjob*, anal,
  threesome*, orgy, masturbat*, seduc*, lust, lustful, aroused, arousal, sensual, intimacy,
  intimate, hookup, hookups, makeout, hickey, hickeys, kiss, kisses, kissing, flirt*, naughty,
  freaky, stripper*, slut, slutty, milf, bdsm, bondage, nsfw, moaning, thicc, hottie, onlyfans,
  cumming, sluts]

Ingest: [
  eat, eats, eating, eatin, eaten, ate, food, foods, foodie, foodporn, hungry, hunger, starving,
  craving, meal, meals, breakfast, brunch, lunch, dinner, supper, snack, snacks, dessert, desserts,
  delicious, tasty, yum, yummy, nom, taste, tastes, flavor, flavour, cook, cooked, cooking, bake,
  baked, baking, recipe, recipes, restaurant, restaurants, buffet, pizza, burger, burgers,
  cheeseburger, fries, sandwich, sandwiches, taco, tacos, burrito, sushi, ramen, noodles, pasta,
  spaghetti, rice, bread, toast, cereal, pancakes, waffles, bacon, chicken, steak, beef, pork, meat,
  seafood, shrimp, bbq, soup, salad, cheese, sauce, veggies, vegetables, fruit, fruits,
  strawberries, banana, cake, cupcake*, cookie, cookies, donut*, doughnut*, chocolate, candy, pie,
  icecream, popcorn, chips, drink, drinks, drinking, drank, sip, coffee, latte, tea, milk, juice,
  smoothie, soda, beer, beers, wine, vodka, whiskey, tequila, cocktail*, drunk, mcdonalds, chipotle,
  starbucks, butter, sugar, spicy, fried, chef, alcohol, potatoes, potato, garlic, curry, sausage,
  tomato, yummm, nuggets]

Motion: [
  go, goes, going, goin, went, gone, come, comes, coming, comin, came, move, moves, moved, moving,
  walk, walks, walked, walking, run, runs, running, runnin, ran, jog, jogging, jump, jumped,
  jumping, hop, climb*, crawl*, swim, swimming, swam, fly, flies, flying, flew, flight, drive,
  drives, driving, drove, ride, rides, riding, rode, cycling, biking, travel, travels, traveled,
  traveling, travelling, arrive, arrived, arrives, arriving, arrival, depart, departure, leave,
  leaves, leaving, return, returning, enter, entering, exit, approach, approaching, heading, headed,
  chase, chasing, rush, rushing, hurry, falling, slide, sliding, spin, spinning, rolling, swing,
  throw, throwing, threw, push, pushing, pull, pulling, carry, carrying, bring, bringing, wander*,
  hike, hiking, sail, sailing, landed, landing, commute, omw, speeding, movement, sprint, sprinting,
  stroll, marching]

Space: [
  up, down, above, below, under, underneath, beneath, over, inside, outside, indoors, outdoors,
  within, near, nearby, nearest, far, farther, further, closer, closest, beside, between, behind,
  front, ahead, around, across, along, beyond, toward, towards, through, upstairs, downstairs, top,
  bottom, middle, center, centre, edge, corner, side, sides, north, south, east, west, northern,
  southern, eastern, western, here, there, where, everywhere, somewhere, anywhere, nowhere, place,
  places, area, areas, region, location, space, distance, distant, mile, miles, km, meters, inch,
  inches, wide, narrow, deep, shallow, tall, high, higher, low, lower, big, huge, small, tiny,
  large, ground, surface, street, road, city, town, downtown, map, direction, upper, onto, into,
  opposite, central, local, worldwide, horizon]

Time: [
  time, times, today, tonight, tonite, tomorrow, tmrw, tmr, yesterday, now, soon, later, earlier,
  early, late, lately, recently, recent, ago, before, after, until, till, til, during, while, when,
  whenever, already, still, yet, again, eventually, finally, immediately, currently, meanwhile,
  someday, often, rarely, daily, weekly, monthly, yearly, annual, hour, hours, hrs, minute, minutes,
  min, mins, seconds, moment, moments, day, days, week, weeks, weekend, weekends, month, months,
  year, years, yrs, decade, decades, century, morning, mornings, afternoon, evening, night, nights,
  noon, midnight, overnight, monday, tuesday, wednesday, thursday, friday, saturday, sunday,
  january, february, april, june, july, august, september, october, november, december, summer,
  winter, autumn, past, future, clock, o'clock, schedule, countdown, asap, today's, everyday,
  anytime, lifetime, upcoming, previous]

Work: [
  work, works, worked, working, workin, worker, workers, workplace, workday, workload, coworker*,
  colleague*, job, jobs, career, careers, boss, bosses, manager, managers, management, employ*,
  unemploy*, staff, office, offices, meeting, meetings, conference, presentation, project, projects,
  deadline, deadlines, shift, shifts, overtime, hire, hired, hiring, interview, interviews, intern,
  interns, internship*, promotion, retire, retirement, business, company, companies, corporate,
  client, clients, customer, customers, ceo, professional, industry, marketing, salary, productive,
  productivity, task, tasks, report, paperwork, email, emails, school, schools, class, classes,
  classroom, college, university, uni, campus, semester, student, students, teacher, teachers,
  professor*, lecture, lectures, study, studying, studied, homework, assignment*, essay, essays,
  exam, exams, midterm*, revision, coursework, thesis, dissertation, research, grades, gpa,
  graduate, degree, workforce, workshop, education, cv]

Leisure: [
  play, plays, played, playing, game, games, gaming, gamer, videogame*, xbox, playstation, ps4,
  nintendo, movie, movies, film, films, cinema, theater, theatre, netflix, tv, episode, episodes,
  anime, comics, novel, novels, reading, music, concert, concerts, festival, festivals, gig, band,
  guitar, piano, karaoke, dance, dancing, party, parties, partying, clubbing, nightclub, pub,
  vacation, vacations, vacay, holiday, holidays, getaway, resort, cruise, trip, roadtrip, beach,
  camping, picnic, hike, hiking, fishing, surfing, skiing, snowboard*, skating, bowling, golf,
  tennis, soccer, football, basketball, baseball, hockey, volleyball, sport, sports, yoga, gym,
  workout, swimming, shopping, spa, relax, relaxing, relaxation, chill, chillin, chilling, hobby,
  hobbies, painting, drawing, knitting, gardening, puzzle, chess, poker, museum, zoo, disney,
  disneyland, carnival, leisure, weekend, playoffs, tournament, cricket, rugby, wordle, twitch,
  adventure]

Home: [
  home, homes, house, houses, household, housing, apartment, apartments, condo, dorm, cottage,
  bedroom, bedrooms, bathroom, bathrooms, kitchen, room, rooms, livingroom, basement, attic, garage,
  porch, patio, balcony, backyard, yard, garden, lawn, driveway, hallway, upstairs, downstairs,
  stairs, roof, ceiling, door, doors, doorbell, doorstep, window, windows, curtain, curtains,
  furniture, couch, sofa, bed, beds, mattress, pillow, pillows, blanket, blankets, duvet, sheets,
  closet, wardrobe, drawer, dresser, shelf, shelves, desk, chair, lamp, rug, carpet, fireplace,
  fridge, refrigerator, freezer, oven, stove, microwave, dishwasher, dishes, laundry, dryer,
  vacuum*, chores, housework, cleaning, tidy, shower, bath, bathtub, toilet, towel, towels, rent,
  landlord, lease, mortgage, roommate, neighbor, neighbors, neighborhood, renovat*, remodel*, decor,
  housewarming, homeowner*, walls]

Money: [
  money, cash, dollar, dollars, bucks, cents, penny, pennies, quid, euro, euros, currency, bitcoin,
  crypto, pay, pays, paid, paying, payment, payments, payday, paycheck*, paypal, venmo, salary,
  wage, wages, income, earn, earned, earning, earnings, profit, profits, revenue, bank, banks,
  banking, atm, credit, debit, debt, debts, loan, loans, owe, owed, owes, mortgage, rent, bills,
  fee, fees, tax, taxes, refund, budget*, afford, affordable, price, prices, priced, pricey, cost,
  costs, expensive, expense*, cheap, cheaper, cheapest, discount*, coupon*, bargain, sale, sales,
  buy, buys, buying, bought, purchas*, sell, selling, sold, spend, spending, savings, wallet, rich,
  richest, wealth, wealthy, millionaire*, billionaire*, poverty, bankrupt*, invest, investing,
  investment*, investor*, stocks, financ*, economy, economic, fund, funds, funding, donate,
  donation*, lottery, jackpot, tuition, insurance, usd, trading, payout, cashapp, gcash, inflation,
  salaries]

Relig: [
  god, god's, gods, jesus, christ, christian, christians, christianity, lord, almighty, savior,
  saviour, messiah, holy, bible, biblical, scripture*, gospel, psalm, psalms, proverbs, church,
  churches, chapel, cathedral, temple, mosque, synagogue, pray, prays, prayed, praying, prayer,
  prayers, amen, hallelujah, worship*, faith, faithful, bless, blessed, blessing, blessings, heaven,
  heavenly, satan, devil, demons, sin, sins, sinner*, salvation, repent*, resurrection, baptis*,
  baptiz*, communion, sermon*, pastor*, priest*, pope, bishop, nun, monk, rabbi, imam, preach*,
  prophet*, disciple*, apostle*, missionary, religio*, spiritual*, divine, sacred, catholic*,
  protestant*, mormon*, muslim*, islam, islamic, allah, quran, ramadan, eid, inshallah,
  alhamdulillah, jewish, judaism, hanukkah, passover, hindu, hindus, hinduism, buddha, buddhis*,
  atheis*, risen, crucifi*, holiness, godly, quranic, deen, jesus's]

Death: [
  death, deaths, dead, deadly, die, died, dies, dying, deceased, demise, kill, kills, killed,
  killing, killings, killer, killers, murder*, homicide*, manslaughter, suicide, suicides, suicidal,
  assassin*, massacre*, slaughter*, genocide, executed, fatal, fatally, fatality, fatalities,
  lethal, casualty, casualties, perish*, drown, drowned, drowning, overdose*, slain, funeral,
  funerals, burial, bury, buried, coffin*, casket*, grave, graves, graveyard*, gravestone*, tomb,
  tombs, tombstone*, cemetery, cemeteries, cremat*, morgue, corpse*, autopsy, coroner, hearse,
  obituar*, eulogy, memorial, mourn*, bereave*, condolence*, widow, widowed, widower, rip,
  afterlife, mortal, mortality, immortal, deathbed, lifeless, extinct, hospice, reaper]

Negate: [
  "no", not, never, none, nothing, nothin, nobody, noone, nowhere, neither, nor, nope, nah, naw,
  nahh, noo, nooo, without, cannot, can't, cant, don't, dont, doesn't, doesnt, didn't, didnt, won't,
  wont, wouldn't, wouldnt, shouldn't, shouldnt, couldn't, couldnt, isn't, isnt, aren't, arent,
  wasn't, wasnt, weren't, werent, hasn't, hasnt, haven't, havent, hadn't, hadnt, ain't, aint,
  mustn't, needn't, shan't, nvr, neva, hardly, barely, scarcely, noway, unable, deny, denied,
  refuse, refused]

Number: [
  zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen,
  fourteen, fifteen, sixteen, seventeen, eighteen, nineteen, twenty, thirty, forty, fifty, sixty,
  seventy, eighty, ninety, hundred, hundreds, thousand, thousands, million, millions, billion,
  billions, trillion, dozen, dozens, first, second, third, fourth, fifth, sixth, seventh, eighth,
  ninth, tenth, eleventh, twelfth, twentieth, hundredth, 1st, 2nd, 3rd, 4th, 5th, 6th, 7th, 8th,
  9th, 10th, once, twice, thrice, half, quarter, double, triple, quadruple, trio, percent,
  eighteenth]

Quant: [
  all, any, both, each, every, few, fewer, fewest, less, least, little, lot, lots, lotta, alot,
  many, more, most, much, several, some, plenty, enough, extra, entire, whole, half, majority,
  minority, multiple, numerous, various, countless, endless, infinite, unlimited, limited, ton,
  tons, tonnes, loads, heaps, bunch, pile, piles, handful, couple, pair, bit, bits, piece, pieces,
  part, parts, portion, amount, amounts, quantity, total, average, maximum, minimum, additional,
  another, remaining, excess, excessive, abundance, ample, scarce, shortage, increase, increased,
  decrease, decreased, equal, mostly, partly, slightly, variety]

Joy: [
  happy, happier, happiest, happily, happiness, happyy, happyyy, joy, joyful, joyous, overjoyed,
  rejoic*, glad, delight*, cheerful, cheery, merry, jolly, glee, gleeful, bliss, blissful, ecstatic,
  elated, euphori*, thrilled, excited, exciting, excitement, stoked, pumped, psyched, hyped,
  chuffed, pleased, enjoy, enjoyed, enjoying, enjoyable, fun, smile, smiles, smiled, smiling,
  smiley, grin, grinning, beaming, laugh, laughs, laughed, laughing, laughter, giggl*, haha, hahaha,
  hehe, hehehe, yay, yayy, yayyy, yaay, yippee, hooray, hurray, woohoo, woo, wooo, whoop, woot,
  celebrat*, congrats, congratulations, cheers, love, loved, loving, lovely, wonderful, fabulous,
  blessed, grateful, thankful, proud, heartwarming, goodtimes, goodvibes, yesss, yippie, hahahaha,
  joys, funny, yey, hilarious, hahah, hahahah, funniest, gladly, chuckle]

Fear: [
  fear, fears, feared, fearing, fearful, afraid, scare, scared, scares, scaring, scary, scarier,
  scariest, terrified, terrifying, terrifies, terrify, terror, fright, frighten*, frightful, horror,
  horrors, horrified, horrifying, horrific, petrified, panic, panicked, panicking, dread, dreading,
  spooked, spooky, creepy, creepier, creepiest, creeped, creeps, eerie, haunted, haunting,
  nightmare, nightmares, phobia*, claustrophobi*, arachnophobia, paranoid, freaked, startled,
  alarmed, alarming, threat, threats, threatened, threatening, danger, dangerous, unsafe, trembling,
  tremble, shudder*, screamed, yikes, eek, eeek, intimidat*, menacing, sinister, ominous,
  traumatiz*, traumatis*, traumatic, nervous, anxious, worried, coward, cowards, cowardly, beware,
  terrors, scaredy, horrify, ghastly, menace, shivers, worrying]

Disgust: [
  disgust, disgusted, disgusting, disgustingly, disgusts, gross, grossed, grosses, grossest, nasty,
  nastiest, ew, eww, ewww, yuck, yuk, yucky, ick, icky, ugh, ughh, eugh, urgh, bleh, blech,
  revolting, repulsive, repulsed, repugnant, revulsion, sickening, sickened, sickens, nauseating,
  nauseated, nauseous, queasy, vomit*, puke, puked, puking, barf, gagging, retch*, vile, filth,
  filthy, dirty, grimy, slimy, greasy, rotten, rotting, moldy, mouldy, rancid, putrid, stink,
  stinks, stinky, stinking, stank, stench, smelly, reek, reeks, unsanitary, unhygienic, maggot*,
  cockroach*, roaches, sewage, hideous, grotesque, ugly, cringe, cringing, cringey, cringy,
  cringeworthy, loath*, despise, detest, abhor*, appalled, appalling, despicable, distasteful,
  obscene, sleazy, pervert*, scum, trashy, disgrace*, minging, trash, garbage, poop, sicko,
  abomination, atrocious, obnoxious, awful, disturbing]

Surprise: [
  surprise, surprised, surprises, surprising, surprisingly, suprise, suprised, shock, shocked,
  shocking, shockingly, shocker, shocks, shook, astonish*, astound*, amazed, amazement, amazes,
  stunned, startled, startling, speechless, dumbfounded, flabbergasted, gobsmacked, baffled,
  bewilder*, awe, awestruck, mindblown, mindblowing, unexpected, unexpectedly, unforeseen, sudden,
  suddenly, unbelievable, unbelievably, disbelief, unreal, surreal, insane, bizarre, wow, woww,
  wowww, woow, wooow, wowza, wowzers, whoa, woah, whoah, woahh, omg, omgg, omggg, omfg, omigod,
  ohmygod, gosh, omgosh, gasp, gasped, gasps, geez, blimey, crikey, whaa, whaaa, whaat, whaaat,
  whatt, whattt, wtf, wth, huh, miracle, coincidence, woahhh, wooah, shooketh, astonishment,
  unprecedented]
