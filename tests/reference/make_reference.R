# Writes the datasets and R's answers that the tests compare with.
# Run from this folder: Rscript make_reference.R (needs FactoMineR, psych, GPArotation and jsonlite).
library(FactoMineR)
library(jsonlite)

save_json <- function(values, file) write_json(values, file, digits = I(15), auto_unbox = TRUE)
plain <- function(x) unname(as.matrix(unclass(x)))

write.csv(data.frame(State = rownames(USArrests), USArrests), "usarrests.csv", row.names = FALSE)
data(decathlon)
write.csv(cbind(Athlete = rownames(decathlon), decathlon), "decathlon.csv", row.names = FALSE)

from_prcomp <- function(center, scale) {
  fit <- prcomp(USArrests, center = center, scale. = scale)
  list(variances = fit$sdev^2, directions = plain(fit$rotation), scores = plain(fit$x))
}
from_princomp <- function(cor) {
  fit <- princomp(USArrests, cor = cor)
  list(variances = unname(fit$sdev^2), directions = plain(fit$loadings), scores = plain(fit$scores))
}
save_json(list(
  r = R.version.string,
  prcomp = list(
    raw = from_prcomp(FALSE, FALSE), centered = from_prcomp(TRUE, FALSE), standardized = from_prcomp(TRUE, TRUE)
  ),
  princomp = list(centered = from_princomp(FALSE), standardized = from_princomp(TRUE))
), "usarrests.json")

# R's varimax stops on the criterion, which is flat at the top, so restart it until the loadings settle.
converged_varimax <- function(pattern) {
  for (restart in 1:500) pattern <- plain(varimax(pattern, eps = 1e-15)$loadings)
  pattern[, order(-colSums(pattern^2))]
}
from_factominer <- function(scale) {
  fit <- PCA(decathlon, scale.unit = scale, ncp = 4, quanti.sup = 11:12, quali.sup = 13, graph = FALSE)
  held_out <- PCA(decathlon[, 1:10], scale.unit = scale, ncp = 4, ind.sup = 37:41, graph = FALSE)
  list(
    variances = unname(fit$eig[, 1]),
    variables = lapply(fit$var[c("cor", "cos2", "contrib")], plain),
    cases = lapply(fit$ind[c("coord", "cos2", "contrib", "dist")], plain),
    new_cases = lapply(held_out$ind.sup[c("coord", "cos2")], plain),
    supplementary = plain(fit$quanti.sup$cor),
    groups = lapply(fit$quali.sup[c("coord", "v.test", "eta2")], plain),
    varimax = lapply(2:4, function(k) converged_varimax(plain(fit$var$coord)[, 1:k]))
  )
}
save_json(list(
  factominer = as.character(packageVersion("FactoMineR")),
  centered = from_factominer(FALSE), standardized = from_factominer(TRUE)
), "decathlon.json")

# A simulated questionnaire: twelve items from 1 to 5 on three correlated traits, two of them worded in reverse.
set.seed(1958)
traits <- matrix(rnorm(900), 300) %*% chol(matrix(c(1, .4, .3, .4, 1, -.2, .3, -.2, 1), 3))
weights <- matrix(0.1 * rnorm(36), 3) + diag(3)[, rep(1:3, 4)] %*% diag(c(1, .9, .8, .7, -1, .9, .8, .7, 1, -.6, .9, .8))
items <- pmin(pmax(round(3 + traits %*% weights + 0.7 * matrix(rnorm(3600), 300)), 1), 5)
colnames(items) <- paste0("item_", letters[1:12])
write.csv(items, "questionnaire.csv", row.names = FALSE)

# Components in order of variance, as psych accounts for it where they correlate.
described <- function(pattern, phi, data) {
  sizes <- diag(phi %*% crossprod(pattern))
  by_size <- order(-sizes)
  pattern <- plain(pattern)[, by_size]
  phi <- phi[by_size, by_size]
  scores <- psych::factor.scores(data, pattern, phi, method = "Thurstone")$scores
  list(pattern = pattern, structure = pattern %*% phi, phi = phi, sums = sizes[by_size], scores = plain(scores)[1:20, ])
}
from_psych <- function(data, k) {
  fit <- psych::principal(data, k, rotate = "none")
  orthogonal <- converged_varimax(plain(fit$loadings))
  promax <- psych::kaiser(orthogonal, rotate = "Promax")
  oblimin <- GPArotation::oblimin(plain(fit$loadings), normalize = TRUE, eps = 1e-7, maxit = 1e5)
  kmo <- psych::KMO(data)
  list(
    k = k, kmo = kmo$MSA, kmo_by_variable = unname(kmo$MSAi), communalities = unname(fit$communality),
    bartlett = psych::cortest.bartlett(cor(data), nrow(data)),
    varimax = described(orthogonal, diag(k), data),
    promax = described(plain(promax$loadings), promax$Phi, data),
    oblimin = described(plain(oblimin$loadings), oblimin$Phi, data)
  )
}
from_hcpc <- function(data, k) {
  fit <- PCA(data, ncp = k, graph = FALSE)
  cut_into <- function(count) {
    found <- HCPC(fit, nb.clust = count, min = 2, max = 10, consol = FALSE, graph = FALSE)
    as.integer(found$data.clust[rownames(data), "clust"])
  }
  list(k = k, suggested = cut_into(-1), five = cut_into(5))
}
# The slow way: a regression for each cell, on the other cells of its case.
held_out_errors <- function(x, most) {
  fold <- (seq_len(nrow(x)) - 1) %% 7
  errors <- numeric(most + 1)
  for (i in seq_len(nrow(x))) {
    fit <- prcomp(x[fold != fold[i], ])
    case <- x[i, ] - fit$center
    errors[1] <- errors[1] + sum(case^2)
    for (k in 1:most) for (j in seq_along(case)) {
      scores <- lm.fit(fit$rotation[-j, 1:k, drop = FALSE], case[-j])$coefficients
      errors[k + 1] <- errors[k + 1] + (case[j] - sum(fit$rotation[j, 1:k] * scores))^2
    }
  }
  errors / errors[1]
}
wine <- read.csv("../../components/data/examples/wine.csv")
wine <- wine[sapply(wine, is.numeric) & names(wine) != "cultivar"]
pareto <- prcomp(USArrests, scale. = sqrt(sapply(USArrests, sd)))
save_json(list(
  versions = sapply(c("psych", "GPArotation", "FactoMineR"), function(name) format(packageVersion(name))),
  psych = list(questionnaire = from_psych(items, 3), decathlon = from_psych(decathlon[, 1:10], 4)),
  hcpc = list(usarrests = from_hcpc(USArrests, 2), wine = from_hcpc(wine, 3)),
  held_out = list(decathlon = held_out_errors(scale(decathlon[, 1:10]), 9), questionnaire = held_out_errors(items, 6)),
  pareto = list(variances = pareto$sdev^2, directions = plain(pareto$rotation), scores = plain(pareto$x))
), "after_fit.json")
