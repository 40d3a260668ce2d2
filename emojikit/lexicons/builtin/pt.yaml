# emojikit's built-in Portuguese lexicon. It is model-labelled, and it is not LIWC: it shares
# category names with LIWC, but was written without it and has not been validated against it.
# Lower case, mainly as written in Brazil, with common spellings without accents.
# A trailing * matches any ending.

Posemo: [
  amor, amo, amei, ama, amamos, amar, amando, amado, amada, adoro, adorei, adorável, bom, boa, bons,
  boas, melhor, melhores, ótimo, ótima, otimo, otima, excelente*, maravilh*, incrível, incrivel,
  incríveis, perfeito, perfeita, perfeitos, perfeição, lindo, linda, lindos, lindas, lindeza,
  bonito, bonita, belo, bela, fofo, fofa, fofos, fofura, fofinh*, feliz, felizes, felicidade,
  alegr*, contente, obrigado, obrigada, obg, valeu, vlw, gratidão, grato, grata, agradeç*, agradec*,
  orgulho, orgulhos*, esperança, parabéns, parabens, divertid*, sorriso*, sorrir, sucesso, sorte,
  abençoa*, bênção, carinho, carinhos*, abraço, abraços, beijo, beijos, querido, querida, gentil,
  legal, bacana, massa, top, sensacional, fantástic*, admir*, vitória, paz, tranquil*, gosto,
  gostei, curti, apaixonad*, arrasou, delícia]

Negemo: [
  ruim, ruins, mau, mal, pior, piores, horrível, horrivel, horríveis, terrível, péssim*, pessim*,
  ódio, odio, odeio, odeia, odiar, triste, tristes, tristeza, dor, dói, doi, doendo, sofr*, chor*,
  deprim*, depressão, raiva, irrit*, chatead*, chato, chata, chatos, medo, pânico, nojo, nojent*,
  vergonha, vergonhos*, culpa, culpad*, decepç*, decepcion*, fracass*, problema, problemas,
  desastre*, tragédia*, desgraça*, infeliz, infelizmente, injust*, mentira, mentiras, mentiros*,
  hipócrita*, idiota, idiotas, burro, burra, imbecil, otári*, inútil, ridícul*, ridicul*, patétic*,
  merda, bosta, lixo, maldito, maldita, cruel, violência, corrupt*, traiç*, feio, feia, preocup*,
  estress*, ansiedade, pesadelo*, cansad*, escrot*, ranço, aff]

Anx: [
  ansiedade, ansios*, nervos*, preocup*, estress*, stress, angústia, angustia*, aflit*, aflição,
  agonia, agoniad*, inquiet*, insegur*, incerteza*, tensão, tenso, tensa, pressão, desesper*,
  pânico, panico, paranoi*, paranói*, insônia, insonia, receio, recei*, medo, apreensiv*, apreensão,
  sufoc*, sobrecarregad*, surtando, surtar, surto, surtei, crise, tremendo, tremedeira, taquicardia,
  desconfort*, constrang*, tímid*, timidez, neura, noia, pilhad*, alarmad*, vulnerável]

Anger: [
  raiva, raivos*, ódio, odio, odeio, odeia, odeiam, odiar, odiei, irrit*, puto, putos, putaço,
  furios*, fúria, ira, revolt*, indign*, bravo, brava, zangad*, bolad*, enfurec*, detest*, rancor*,
  ranço, vingança, xing*, insult*, ofend*, briga, brigas, brigar, briguei, treta, estressad*, pqp,
  vsf, vtnc, fdp, tnc, fodase, foder, fuder, porra, caralho, inferno, droga, desgraçad*, arrombad*,
  babaca*, idiota, idiotas, imbecil, imbecis, otári*, cuzão, escrot*, canalha*, maldito, maldita,
  absurdo, inaceitável, palhaçada, agressiv*, soco, porrada]

Sad: [
  triste, tristes, tristeza, tristinh*, entristec*, chor*, lágrima*, lagrima*, pranto, dor, dói,
  doendo, doeu, doloros*, deprim*, depressão, depressao, depressiv*, deprê, melancol*, saudade,
  saudades, sdd, sdds, solidão, sozinho, sozinha, solitári*, luto, pêsames, lament*, desolad*,
  devastad*, arrasad*, desanim*, desânimo, decepç*, decepcion*, desilu*, infeliz, infelizmente,
  sofr*, mágoa*, magoad*, magoa, magoou, chatead*, abandonad*, vazio, despedida, adeus, perda,
  abatid*, bad, coitad*, tadinh*]

Family: [
  família, familia, famílias, familiares, mãe, mae, mães, mamãe, mainha, pai, pais, papai, filho,
  filha, filhos, filhas, filhinh*, irmão, irmã, irmãos, irmãs, irmao, irma, avó, avô, avós, vó, vô,
  vovó, vovô, neto, neta, netos, tia, tio, tios, primo, prima, primos, sobrinh*, esposa, esposo,
  marido, sogr*, cunhad*, bebê, parente*, madrinha, padrinho, afilhad*, genro, nora]

Friend: [
  amigo, amiga, amigos, amigas, amiguinh*, amigão, amizade, amizades, amg, amgs, migo, miga, migos,
  migas, colega, colegas, parceir*, parça, parças, companheir*, camarada*, vizinh*, namorado,
  namorada, namorados, galera, turma, brother, bff, bestie, melhoramiga, compadre, comadre, crush,
  mozão]

Health: [
  saúde, saude, saudável, doente*, doença*, médico, médica, médicos, medico, medicina, remédio*,
  remedio*, hospital*, clínica*, febre, gripe, gripad*, tosse, resfriad*, vírus, vacin*, câncer,
  sintoma*, cirurgia*, terapia*, paciente, pacientes, farmácia*, machuc*, lesão, infecç*,
  diagnóstic*, enxaqueca, alergia*, dentista, cólica*, rinite]

Ingest: [
  comer, comida, comidas, comendo, comi, fome, almoço, almoçar, jantar, janta, lanche*, beber,
  bebida*, bebendo, cerveja*, café, chocolate*, pizza*, hambúrguer, hamburguer, pão, arroz, feijão,
  frango, carne, queijo, fruta*, sorvete*, bolo, bolos, doce, doces, açaí, churrasco*, restaurante*,
  cozinhar, receita*, delicios*, sopa, salada*, leite, vinho, coxinha*, brigadeiro*, pastel]

Work: [
  trabalh*, trampo, trampar, emprego*, desempreg*, chefe, patrão, escritório*, empresa*, negócios,
  reunião, projeto*, cliente*, contrato*, estágio, expediente, estud*, prova, provas, tarefa*, aula,
  aulas, escola*, colégio*, faculdade*, facul, universidade*, professor*, aluno*, aluna*, tcc, enem,
  vestibular, currículo]

Leisure: [
  futebol, jogo, jogos, jogar, jogando, esporte*, filme, filmes, cinema, série, séries, música,
  músicas, musica, show, shows, danç*, festa, festas, balada*, rolê, role, férias, ferias, praia*,
  viagem, viajar, livro, livros, ler, teatro, videogame*, academia, netflix, novela*, televisão, tv,
  passeio*, festival*, carnaval, feriado*, anime*]

Money: [
  dinheiro, grana, reais, dólar, dólares, euro, euros, pagar, pago, paguei, pagando, pagamento*,
  compra, compras, comprar, comprei, vender, venda, vendas, preço, preços, caro, barat*, salário*,
  salario, dívida*, boleto*, banco, bancos, imposto*, economiz*, gasto, gastos, gastar, gastei,
  investi*, crédito*, empréstimo*, milionári*, rico, pobre, lucro*, grátis, desconto*, pix]

Relig: [
  deus, jesus, cristo, cristã*, cristão, católic*, evangélic*, igreja*, missa, culto, rezar,
  rezando, oração, orações, orar, orando, fé, religi*, sagrad*, bíblia, biblia, pecado*, amém, amem,
  pastor, padre, templo*, anjo, anjos, espírito, milagre*, abençoe, louvor, gospel, orixá*, umbanda,
  diabo, páscoa]

Death: [
  morte, mortes, morto, mortos, mortas, morrer, morreu, morreram, morre, morrem, falec*, defunt*,
  assassin*, matar, matou, mataram, chacina*, massacre*, funeral, enterro, cemitério*, túmulo*,
  caixão, cadáver*, velório, luto, suicíd*, suicid*, homicíd*, mortal, óbito*, genocíd*, viúv*, rip]

Negate: [
  não, nao, n, ñ, nn, nem, nunca, jamais, nada, ninguém, ninguem, ngm, nenhum, nenhuma, tampouco,
  sem, naum, nope, nego, negar, negou]

Joy: [
  alegr*, feliz, felizes, felicidade, felicidades, felizão, felizona, contente, contentes, eufori*,
  eufóric*, entusiasm*, animad*, animação, empolg*, emocionad*, encantad*, divertid*, diversão,
  divertir, sorriso*, sorrir, sorrindo, sorri, risada*, riso, risos, rir, rindo, ri, gargalh*, kkk,
  haha, hahaha, hehe, rs, rsrs, comemor*, celebr*, festej*, oba, eba, ebaa, uhul, uhuu, viva,
  prazer, satisf*, radiante, maravilh*, adorei, amei, parabéns, realizad*]

Fear: [
  medo, medos, medinho, medros*, temor, temo, teme, temid*, terror, aterroriz*, apavor*, pavor,
  pavoros*, pânico, panico, horror, horroriz*, susto, sustos, assust*, amedront*, arrepi*,
  calafrio*, fobia*, pesadelo*, ameaç*, perigo, perigos*, tremendo, tremer, tremi, sinistr*,
  macabr*, tenebros*, assombr*, intimid*, covarde*, cagaço, receio, fugir, socorro, trauma,
  traumatiz*, alarmante]

Disgust: [
  nojo, nojinho, nojent*, nojeira, enoj*, asco, asqueros*, repugn*, repuls*, repúdio, repudi*,
  náusea*, nausea*, enjoo, enjôo, enjoad*, vomit*, vômito*, ânsia, eca, ecaa, argh, credo, imund*,
  sujo, suja, sujos, sujas, sujeira, porco, porca, porcaria, podre, podres, podridão, fedor, fede,
  fedendo, fedid*, fedorent*, catinga, escrot*, escória, lixo, chorume, desagrad*, desprez*,
  despreziv*, abomin*, aberraç*, grotesc*, ranço, seboso, sebosa, verme, vermes]

Surprise: [
  surpresa, surpresas, surpreso, surpresos, surpreend*, espant*, incrível, incrivel, inacreditável,
  inacreditavel, inesperad*, impressionante*, impressionad*, impactad*, chocad*, chocante, choque,
  choquei, pasm*, passada, boquiabert*, perplex*, abismad*, atônit*, estupefat*, inusitad*,
  inimaginável, imprevist*, inexplicável, uau, wow, omg, nossa, nossaa, caramba, caraca, eita,
  eitaa, oxe, oxi, vixe, vish, ué, uai, oloco, mds, repente]
