# emojikit's built-in Spanish lexicon. It is model-labelled, and it is not LIWC: it shares
# category names with LIWC, but was written without it and has not been validated against it.
# Lower case, with accents, and common spellings without them.
# A trailing * matches any ending.

Posemo: [
  amor, amo, amamos, amar, encanta, encantan, encantó, encantador*, adoro, bueno, buena, buenos,
  buenas, buenísim*, mejor, mejores, genial, geniales, excelente*, maravill*, fantástic*, increíble,
  increible, perfecto, perfecta, hermos*, precios*, bonito, bonita, bonitos, bonitas, lindo, linda,
  lindos, lindas, bello, bella, belleza, guapo, guapa, feliz, felices, felicidad, felicidades,
  felicitaciones, enhorabuena, alegr*, contento, contenta, contentos, gracias, agradec*, orgullo,
  orgullos*, esperanza, ilusión, disfrut*, divertid*, sonrisa*, sonreír, risa, risas, éxito,
  exitos*, suerte, bendic*, bendecid*, cariño, cariños*, abrazo, abrazos, beso, besos, ternura,
  tierno, tierna, amable*, generos*, admir*, espectacular*, estupend*, magnífic*, chévere, guay,
  chido, bravo, celebr*, ganamos, victoria, triunfo, paz, tranquil*, apoyo, ánimo, valiente*,
  brillante*]

Negemo: [
  malo, mala, malos, malas, mal, peor, peores, horrible*, terrible*, horror, fatal, pésim*, odio,
  odia, odian, odiar, triste, tristes, tristeza, dolor, duele, doloros*, sufr*, llor*, deprim*,
  depresión, enoj*, enfad*, rabia, molest*, harto, harta, hartos, miedo, temor, pánico, asco,
  asqueros*, vergüenza, verguenza, vergonzos*, culpa, culpable*, decepci*, fracas*, problema,
  problemas, desastre*, tragedia*, trágic*, desgracia*, lament*, pena, lástima, injust*, mentira,
  mentiras, mentiros*, hipócrita*, estúpid*, idiota, idiotas, imbécil*, inútil, inútiles, ridícul*,
  patétic*, mierda, basura, maldito, maldita, malditos, cruel*, violencia, corrupt*, traici*,
  aburrid*, feo, fea, preocup*, estrés, angusti*, ansiedad, pesadilla*, miserable*, cobarde*]

Anx: [
  ansiedad, ansios*, ansia, ansias, nervios, nervioso, nerviosa, nerviosos, nerviosas, nerviosismo,
  preocupa, preocupan, preocupado, preocupada, preocupados, preocupadas, preocupante, preocupación,
  preocupaciones, preocupo, preocuparse, estrés, estres, estresad*, estresante, estresa, angusti*,
  agobi*, inquiet*, intranquil*, insegur*, incertidumbre, tensión, tenso, tensa, presión, desesper*,
  pánico, paranoi*, insomnio, temor, temo, miedo, abrumad*, alarmad*, alarmante*, incómod*, zozobra,
  desasosiego, temblando, tiemblo, apurad*, taquicardia, obsesi*, tímid*, vulnerable*, suspenso,
  riesgo]

Anger: [
  enoj*, enfad*, rabia, rabios*, ira, furia, furios*, cabre*, indign*, molesta, molestan, molesto,
  molestos, irrit*, fastidi*, harto, harta, hartos, hartas, hartazgo, odio, odia, odian, odiar,
  odios*, detest*, rencor*, venganza, insult*, ofend*, pelea, peleas, pelear, bronca, coraje,
  cólera, maldito, maldita, malditos, malditas, maldición, joder, jodan, jódete, coño, carajo,
  cabrón, cabrones, gilipollas, imbécil*, idiota, idiotas, estúpid*, pendej*, hdp, puta, puto,
  putos, sinvergüenza*, desgraciad*, malparid*, canalla*, cállate, intolerable, inaceptable,
  frustr*, agresiv*, encabron*, arrech*]

Sad: [
  triste, tristes, tristeza, tristemente, tristísim*, entristec*, llor*, lágrima*, lagrima*, llanto,
  pena, penas, lástima, lastima, dolor, duele, dolió, doloros*, deprim*, depresión, depre,
  melancol*, nostalgi*, soledad, extraño, extrañar*, extrañaré, luto, duelo, pésame, condolencias,
  lament*, desolad*, desolador*, desolación, devastad*, destrozad*, desconsol*, desanim*, decepci*,
  desilusi*, infeliz, sufr*, pérdida, perdida, despedida, adiós, abandonad*, vacío, amargura,
  desgarrador*, apenad*, abatid*, bajón, desgracia, tragedia]

Family: [
  familia, familias, familiar, familiares, madre, madres, mamá, mama, mami, padre, padres, papá,
  papi, hijo, hija, hijos, hijas, hermano, hermana, hermanos, hermanas, hermanit*, abuel*, nieto,
  nieta, nietos, tía, tío, tíos, primo, prima, primos, sobrin*, esposo, esposa, marido, suegr*,
  cuñad*, bebé, pariente*, madrina, padrino, yerno, nuera, matrimonio]

Friend: [
  amigo, amiga, amigos, amigas, amigues, amiguit*, amistad, amistades, amistos*, compañero,
  compañera, compañeros, compañeras, compa, compas, colega, colegas, pana, panas, cuate, cuates,
  parce, parcero, vecino, vecina, vecinos, novio, novia, novios, pareja, camarada*, compadre,
  comadre, pandilla, socio, bro, bestie]

Health: [
  salud, saludable*, enferm*, médico, médica, médicos, medicina*, medicamento*, doctor, doctora,
  hospital*, clínica*, fiebre, gripe, tos, resfriad*, virus, vacun*, cáncer, síntoma*, pastilla*,
  cirugía, terapia*, paciente, pacientes, farmacia*, herid*, lesión, lesionad*, infecci*,
  diagnóstic*, migraña, alergia*, dentista]

Ingest: [
  comer, comida, comidas, comiendo, comí, hambre, desayun*, almuerzo, almorzar, cena, cenar,
  merienda, beber, bebida*, cerveza*, birra*, café, chocolate*, pizza*, hamburguesa*, taco, tacos,
  pan, arroz, pollo, carne, queso, fruta*, helado*, pastel, torta, postre*, restaurante*, cocinar,
  receta*, delicios*, sabros*, sopa, ensalada*, leche]

Work: [
  trabaj*, empleo*, emplead*, desemple*, jefe, jefa, jefes, oficina*, empresa*, negocio*, reunión,
  proyecto*, cliente*, contrato*, laboral*, curro, chamba, laburo, estudi*, examen, exámenes, tarea,
  tareas, clase, clases, escuela*, colegio*, universidad*, profesor*, profe, maestr*, alumn*, tesis,
  currículum]

Leisure: [
  fútbol, futbol, juego, juegos, jugar, jugando, deporte*, película*, peli, pelis, cine, serie,
  series, música, canción, canciones, concierto*, bail*, fiesta*, vacaciones, playa*, viaje, viajar,
  libro, libros, leer, lectura, novela*, teatro, videojuego*, gimnasio, gym, netflix, televisión,
  tele, paseo, festival*, finde]

Money: [
  dinero, plata, euro, euros, dólar, dólares, pesos, pagar, pago, pagos, pagan, pagó, compra,
  compras, comprar, compré, vender, venta, ventas, precio, precios, caro, barat*, sueldo*, salario*,
  deuda*, banco, bancos, impuesto*, ahorr*, gasto, gastos, gastar, invers*, crédito*, préstamo*,
  millonari*, riqueza, pobreza, presupuesto*, donaci*, gratis, descuento*]

Relig: [
  dios, diosito, jesús, cristo, cristian*, católic*, iglesia*, catedral*, misa, rezar, rezo,
  rezando, oración, oraciones, orar, fe, religi*, santo, santos, sagrad*, virgen, biblia, pecado*,
  bendiga, amén, sacerdote*, templo*, ángel, ángeles, espíritu, milagro*, musulm*, mezquita*,
  pascua, evangel*]

Death: [
  muerte, muertes, muerto, muerta, muertos, muertas, morir, murió, murieron, muere, mueren, fallec*,
  difunt*, asesin*, matar, mató, mataron, matanza*, masacre*, funeral*, entierro, cementerio*,
  tumba*, ataúd, cadáver*, velorio, luto, suicid*, homicid*, mortal*, qepd, dep, rip, genocid*,
  viud*]

Negate: [
  no, ni, nunca, jamás, jamas, nada, nadie, ningún, ningun, ninguno, ninguna, tampoco, sin, nop,
  nope, nah, noo, nooo, siquiera, niego, negar, negó]

Joy: [
  alegr*, feliz, felices, felicidad, felizmente, contento, contenta, contentos, contentas, gozo,
  goza, gozar, gozando, júbilo, dicha, dichoso, dichosa, eufori*, eufóric*, entusiasm*, emocionad*,
  emocionante, ilusionad*, encantad*, disfrut*, divertid*, diversión, divierte, sonrisa*, sonríe,
  sonreír, sonriendo, risa, risas, reír, riendo, carcajada*, jaja, jajaja, jajajaja, jeje, jejeje,
  jiji, celebr*, festej*, hurra, viva, yupi, wiii, placer, satisf*, radiante, genial, maravill*,
  felicidades, enhorabuena]

Fear: [
  miedo, miedos, miedos*, miedito, temor, temores, temo, teme, temen, temer, temeros*, temible,
  terror, terrorífic*, aterrad*, aterra, aterroriz*, pánico, pavor, horror, horroriz*, susto,
  sustos, asust*, espant*, escalofrí*, escalofriante, fobia*, pesadilla*, amenaz*, peligro,
  peligros*, tembl*, tiembla, alarma, alarmante, siniestr*, tenebros*, espeluznante*, intimid*,
  cobarde*, acojon*, cagad*, huir, socorro, auxilio]

Disgust: [
  asco, ascos, asquito, asqueros*, asquea, asquean, asquead*, repugn*, repuls*, repel*, repudi*,
  náusea*, nausea*, vomit*, vómito*, arcada, arcadas, guácala, guacala, puaj, puag, wácala, fuchi,
  inmund*, sucio, sucia, sucios, sucias, suciedad, cochin*, puerco, puerca, guarr*, podrid*,
  putrefact*, apesta, apestan, apestos*, hedor, hediond*, fétid*, mugre, mugros*, porquería*,
  escoria, basura, desagrad*, despreci*, abominable*, aberra*, grotesc*, repugnante, vil, depravad*,
  grima]

Surprise: [
  sorpresa, sorpresas, sorprend*, sorpresiv*, asombr*, increíble, increible, inesperad*,
  impresionante*, impresionad*, impactante*, impactad*, alucin*, flip*, atónit*, pasmad*,
  boquiabiert*, estupefact*, perplej*, desconcert*, insólit*, inaudit*, inimaginable, imprevist*,
  inexplicable, shock, shockead*, wow, woow, guau, wao, omg, ostia, ostias, hostia, ostras, caramba,
  caray, órale, híjole, epa, uy, oh, ohh, anonadad*, repentin*, inesperadamente]
