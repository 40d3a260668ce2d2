"""The works that a methods paragraph may cite."""

# Each reference, under the words by which a step cites it.
_REFERENCES = {
    "Benjamini and Hochberg": "Benjamini, Y. and Hochberg, Y. (1995). Controlling the false "
    "discovery rate. Journal of the Royal Statistical Society B, 57(1), 289–300.",
    "Berger": "Berger, R. L. (1982). Multiparameter hypothesis testing and acceptance sampling. "
    "Technometrics, 24(4), 295–300.",
    "Broder": "Broder, A. Z. (1997). On the resemblance and containment of documents. Compression "
    "and Complexity of Sequences, 21–29.",
    "Deerwester": "Deerwester, S., Dumais, S. T., Furnas, G. W., Landauer, T. K. and Harshman, R. "
    "(1990). Indexing by latent semantic analysis. Journal of the American Society for Information "
    "Science, 41(6), 391–407.",
    "Guntuku": "Guntuku, S. C., Li, M., Tay, L. and Ungar, L. H. (2019). Studying cultural "
    "differences in emoji usage across the East and the West. Proceedings of ICWSM, 13, 226–235.",
    "Korn and Graubard": "Korn, E. L. and Graubard, B. I. (1998). Confidence intervals for "
    "proportions with small expected number of positive counts estimated from survey data. Survey "
    "Methodology, 24(2), 193–201.",
    "Monroe": "Monroe, B. L., Colaresi, M. P. and Quinn, K. M. (2008). Fightin' words. Political "
    "Analysis, 16(4), 372–403.",
    "Rao and Wu": "Rao, J. N. K. and Wu, C. F. J. (1988). Resampling inference with complex survey "
    "data. Journal of the American Statistical Association, 83(401), 231–241.",
    "Scheidegger": "Scheidegger, C., Hörrmann, J. and Bühlmann, P. (2022). The weighted "
    "generalised covariance measure. Journal of Machine Learning Research, 23(273), 1–68.",
    "Shah and Peters": "Shah, R. D. and Peters, J. (2020). The hardness of conditional "
    "independence testing and the generalised covariance measure. Annals of Statistics, 48(3), "
    "1514–1538.",
    "Simes": "Simes, R. J. (1986). An improved Bonferroni procedure for multiple tests of "
    "significance. Biometrika, 73(3), 751–754.",
}


def references(text: str) -> list[str]:
    return [reference for cited, reference in _REFERENCES.items() if cited in text]
