# Writes the datasets and R's answers that the tests compare with.
# Run from this folder: Rscript make_reference.R (needs FactoMineR and jsonlite).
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
